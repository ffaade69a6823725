//! The objects of an answer, as documents of their own.

use super::transform::TransformError;
use crate::analysis::answer::{Identity, LocatedObject, Report};
use crate::pattern::Document;

impl Report {
    /// Each of its objects in its place and generation, in the rule and on the board of the
    /// document that was examined.
    pub fn object_documents(&self, examined: &Document) -> Result<Vec<Document>, TransformError> {
        let generation = match &self.identity {
            Identity::Settles { settles_at, .. } | Identity::Cycles { settles_at, .. } => {
                settles_at
            }
            _ => &examined.generation,
        };
        let in_place = |object: &LocatedObject| {
            let alone = Document::new(object.pattern(), examined.rule);
            Document { generation: generation.clone(), ..alone }.wrapped_onto(examined.board())
        };
        self.objects.iter().flatten().map(in_place).collect()
    }
}

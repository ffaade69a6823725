//! What was copied. It is kept here as a tree, whatever its size, and offered as text to
//! the system's clipboard, which may refuse it.

use super::error::ClipboardError;
use super::jobs::CancelToken;
use crate::pattern::Document;

/// The clipboard that a terminal or a window shares with other programs.
pub(crate) trait SystemClipboard {
    /// Gives what to add to "copied 5 cells".
    fn put(&mut self, text: &str) -> Result<&'static str, ClipboardError>;

    fn get(&mut self) -> Result<String, ClipboardError>;
}

pub(crate) enum Content {
    Cells(Box<Document>),
    Text(String),
}

pub(crate) struct Clipboard {
    system: Box<dyn SystemClipboard>,
    /// The latest copy, and the text that the system held after it.
    copied: Option<(Document, Option<String>)>,
    copies: CancelToken,
}

impl Clipboard {
    pub(crate) fn new(system: Box<dyn SystemClipboard>) -> Self {
        Self { system, copied: None, copies: CancelToken::default() }
    }

    /// Gives the token under which to [`Clipboard::share`] it.
    pub(crate) fn keep(&mut self, document: Document) -> CancelToken {
        self.copied = Some((document, self.system.get().ok()));
        self.copies.renew()
    }

    pub(crate) fn share(&mut self, text: String) -> Result<&'static str, ClipboardError> {
        let remark = self.system.put(&text)?;
        if let Some((_, held)) = &mut self.copied {
            *held = Some(text);
        }
        Ok(remark)
    }

    pub(crate) fn text(&mut self) -> Result<String, ClipboardError> {
        self.system.get()
    }

    /// The latest copy, unless another program has copied something since.
    pub(crate) fn content(&mut self) -> Result<Content, ClipboardError> {
        match (self.system.get(), &self.copied) {
            (Ok(text), Some((_, held))) if held.as_ref() != Some(&text) => Ok(Content::Text(text)),
            (_, Some((document, _))) => Ok(Content::Cells(Box::new(document.clone()))),
            (text, None) => text.map(Content::Text),
        }
    }
}

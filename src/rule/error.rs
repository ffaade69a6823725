//! What can be wrong with a rule.

use thiserror::Error;

use crate::text::quoted;

/// Why a rule cannot be used.
#[derive(Clone, Debug, Error, PartialEq, Eq)]
#[error("{heading}{}", cause.message)]
pub struct RuleError {
    /// Says which rule it is, if that has a name.
    heading: String,
    cause: Cause,
}

/// The kinds of [`RuleError`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum RuleErrorKind {
    /// The text is not a rule in any notation.
    Malformed,
    /// The text may be the name of a rule file.
    UnknownName,
    /// The rule is of a known family that cannot be run.
    Unsupported,
    /// A rule file is broken, or past a limit.
    BadFile,
}

impl RuleError {
    /// What went wrong, for a program to act on.
    pub fn kind(&self) -> RuleErrorKind {
        self.cause.kind
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Cause {
    pub kind: RuleErrorKind,
    pub message: String,
}

impl Cause {
    pub(super) fn malformed(message: impl Into<String>) -> Self {
        Self { kind: RuleErrorKind::Malformed, message: message.into() }
    }

    pub(super) fn unsupported(plural: &str) -> Self {
        Self { kind: RuleErrorKind::Unsupported, message: format!("{plural} are not supported") }
    }

    pub(super) fn in_rule(self, text: &str) -> RuleError {
        RuleError { heading: format!("rule {}: ", quoted(text)), cause: self }
    }

    pub(super) fn in_nameless_rule(self) -> RuleError {
        RuleError { heading: String::new(), cause: self }
    }
}

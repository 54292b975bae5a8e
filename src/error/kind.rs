//! The sorts of failure that a program can tell apart.

/// The sort of an [`Error`](crate::Error), and so which of its methods have data.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The error's [`text`](crate::Error::text) is no size, or no range of sizes.
    Size,
    /// The error's [`text`](crate::Error::text) names no field.
    UnknownField,
    /// An expression has a mistake, at the [`span`](crate::Error::span) of its [`text`](crate::Error::text).
    Expression,
    /// A file of boards has a [`fault`](crate::Error::fault).
    File,
    /// Any other argument that makes no sense.
    Invalid,
    /// There is too little memory: see [`bytes_needed`](crate::Error::bytes_needed).
    Memory,
    /// The disk of a [`path`](crate::Error::path) is too small: see [`bytes_needed`](crate::Error::bytes_needed).
    Disk,
    /// Another file, or another run, is in the way at a [`path`](crate::Error::path).
    InTheWay,
    /// The server cannot have its [`port`](crate::Error::port).
    Port,
    /// Any other sensible request that cannot be met here.
    Refused,
    /// The operating system reported a failure.
    Io,
    /// [`Control::cancel`](crate::Control::cancel) was called.
    Cancelled,
}

impl ErrorKind {
    /// Whether the arguments or the input are at fault, so that the call would fail on any machine.
    pub fn is_bad_input(self) -> bool {
        use ErrorKind::*;
        matches!(self, Size | UnknownField | Expression | File | Invalid)
    }

    /// Whether the request makes sense, and cannot be met here.
    pub fn is_refusal(self) -> bool {
        use ErrorKind::*;
        matches!(self, Memory | Disk | InTheWay | Port | Refused)
    }
}

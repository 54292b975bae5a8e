//! The library's errors as Python's.

use pyo3::PyErr;
use pyo3::exceptions::{
    PyFileNotFoundError, PyMemoryError, PyOSError, PyRuntimeError, PyValueError,
};
use queens::{Error, ErrorKind};

pub type Result<T> = std::result::Result<T, Failure>;

/// It lets `?` convert, which neither crate's own error allows.
pub struct Failure(pub PyErr);

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        let text = error.to_string();
        Self(match (error.kind(), &error) {
            (ErrorKind::Memory, _) => PyMemoryError::new_err(text),
            _ if error.path().is_some_and(|path| !path.exists()) && error.fault().is_none() => {
                PyFileNotFoundError::new_err(text)
            }
            (_, Error::Io { source, .. }) => match source.raw_os_error() {
                Some(number) => PyOSError::new_err((number, text)),
                None => PyOSError::new_err(text),
            },
            (kind, _) if kind.is_bad_input() => PyValueError::new_err(text),
            _ => PyRuntimeError::new_err(text),
        })
    }
}

impl From<arrow_schema::ArrowError> for Failure {
    fn from(error: arrow_schema::ArrowError) -> Self {
        Self(PyValueError::new_err(format!(
            "a column of the table has a type that cannot be used here ({error}): leave out the columns that are not needed"
        )))
    }
}

impl From<parquet::errors::ParquetError> for Failure {
    fn from(error: parquet::errors::ParquetError) -> Self {
        arrow_schema::ArrowError::from(error).into()
    }
}

impl From<PyErr> for Failure {
    fn from(error: PyErr) -> Self {
        Self(error)
    }
}

impl From<Failure> for PyErr {
    fn from(Failure(error): Failure) -> Self {
        error
    }
}

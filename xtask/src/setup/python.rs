//! A Python that can compare pictures.

use super::system::Need;
use crate::process::{Run, command};

pub const IMAGING: Need = Need {
    packages: &["python3-numpy", "python3-pil"],
    purpose: "Python with numpy and pillow, to compare pictures",
};

/// The first Python that has numpy and pillow. A virtual environment on the PATH does not see the system's.
pub fn with_imaging() -> Option<&'static str> {
    ["python3", "/usr/bin/python3"]
        .into_iter()
        .find(|python| command(python).args(["-c", "import numpy, PIL.Image"]).probe().is_some())
}

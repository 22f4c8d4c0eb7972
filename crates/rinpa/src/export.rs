//! A garden as a GLB file.

//! Words and logos, extruded.

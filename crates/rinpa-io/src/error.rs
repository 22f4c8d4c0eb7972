//! Why a model could not be read.

/// Each message reads well after the file's name and a colon.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ModelError {
    #[error(
        "this is not a kind of model that Rinpa reads; export the model as .glb, .gltf, .fbx, .obj, .stl, .ply or .3mf, or a logo as .svg or .png"
    )]
    UnknownFormat,
    #[error(
        "Rinpa does not read USD; import it into Blender, and use File > Export > glTF 2.0 to save a .glb"
    )]
    Usd,
    #[error(
        "only Blender reads .blend files; open it there, and use File > Export > glTF 2.0 to save a .glb"
    )]
    Blend,
    #[error(
        "these are Gaussian splats, which have no surface to grow on; export the capture as a mesh in .glb or .obj, or build one with MeshLab's Screened Poisson filter"
    )]
    Splats,
    #[error(
        "FBX is not read on the web; convert it with `rinpa export model.fbx --layers host -o model.glb`, or in Blender"
    )]
    FbxOnTheWeb,
    #[error("this program was built without Rinpa's `{0}` feature, which reading it needs")]
    Feature(&'static str),
    #[error("this is not a glTF file; export the model as .glb or .gltf")]
    NotGltf,
    #[error("this is glTF {0}, and only glTF 2.0 can be read; export the model again")]
    Version(String),
    #[error("the file is truncated: it ends before its data does")]
    Truncated,
    #[error("the file is damaged: {0}")]
    Damaged(String),
    #[error("the file needs the extension {0}, which Rinpa cannot read; export the model without it")]
    Extension(String),
    #[error("cannot read the side file \"{path}\": {cause}")]
    SideFile { path: String, cause: std::io::Error },
    #[error("\"{0}\" is not a relative path; put that file beside the model, or export a .glb")]
    ForeignUri(String),
    #[error("there is no clip \"{wanted}\"; {}", list_clips(clips))]
    UnknownClip { wanted: String, clips: Vec<String> },
    /// A bloom's files are incomplete, do not go together, or were exported with the wrong settings.
    #[error("{0}")]
    Bloom(String),
    #[error("the model has no triangles")]
    NoTriangles,
    #[error("the model is a point cloud, with no faces; build a surface from the points and export that")]
    PointCloud,
    #[error("a vertex position in mesh \"{0}\" is NaN, infinite or too large")]
    NotFinite(String),
    #[error("the model is too large: it asks for {asked} {what}, and the limit is {limit}")]
    TooLarge { what: &'static str, asked: u64, limit: u64 },
    #[error("a texture is too large: it needs more memory than one of the greatest allowed size")]
    HugeTexture,
}

pub(crate) type Result<T> = std::result::Result<T, ModelError>;

fn list_clips(clips: &[String]) -> String {
    match clips {
        [] => "the file has no clips".into(),
        _ => format!("the clips are: {}", clips.join(", ")),
    }
}

/// The cause of a fault that is only worth a warning. Passing a limit stays an error.
pub(crate) fn excuse(error: ModelError) -> Result<String> {
    match error {
        ModelError::TooLarge { .. } | ModelError::HugeTexture => Err(error),
        ModelError::Damaged(cause) => Ok(cause),
        _ => Ok(error.to_string()),
    }
}

pub(crate) fn check_limit(asked: u64, limit: u64, what: &'static str) -> Result<()> {
    if asked > limit { Err(ModelError::TooLarge { what, asked, limit }) } else { Ok(()) }
}

/// Formats a [`ModelError::Damaged`].
macro_rules! damaged {
    ($($message:tt)*) => { $crate::ModelError::Damaged(format!($($message)*)) };
}
pub(crate) use damaged;

//! `rinpa export`.

use anyhow::Result;
use clap::Args;

use crate::args::SceneArgs;

#[derive(Args)]
pub struct ExportArgs {
    #[command(flatten)]
    scene: SceneArgs,
}

pub fn run(args: &ExportArgs) -> Result<()> {
    args.scene.open()?;
    Ok(())
}

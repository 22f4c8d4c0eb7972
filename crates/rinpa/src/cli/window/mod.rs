pub fn run(args: crate::args::ViewArgs) -> anyhow::Result<()> {
    anyhow::bail!("{:?} {:?} {:?}", args.size, args.scene.scene, args.gpu.options())
}

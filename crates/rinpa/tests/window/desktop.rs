//! A virtual X display of the test's own, with a Rinpa window on it.

use std::fs::{self, File};
use std::io::{BufRead, BufReader};
use std::path::PathBuf;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::time::{Duration, Instant};

use image::{Rgb, RgbImage};
use tempfile::TempDir;

use crate::manager::Manager;

pub const SIZE: [u32; 2] = [400, 300];
const DEADLINE: Duration = Duration::from_secs(120);

/// Ends with its test, even one that fails.
pub struct Process(Child);

impl Drop for Process {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}

pub struct Desktop {
    rinpa: Option<Process>,
    _xvfb: Process,
    display: String,
    window: String,
    folder: TempDir,
}

impl Desktop {
    pub fn start() -> Self {
        let folder = TempDir::new().unwrap();
        let mut xvfb = Command::new("Xvfb");
        xvfb.args("-displayfd 1 -screen 0 640x480x24 -nolisten tcp -noreset -nocursor -br -fbdir".split(' '));
        let xvfb = xvfb.arg(folder.path()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn();
        let mut xvfb = Process(xvfb.expect("these tests need Xvfb"));
        let mut number = String::new();
        BufReader::new(xvfb.0.stdout.as_mut().unwrap()).read_line(&mut number).unwrap();
        assert!(!number.is_empty(), "Xvfb did not start");
        Self {
            rinpa: None,
            _xvfb: xvfb,
            display: format!(":{}", number.trim()),
            window: String::new(),
            folder,
        }
    }

    /// Opens a window on a scene, in the screen's top left corner, and gives it the keyboard.
    pub fn viewing(scene: &str, tier: &str) -> Self {
        Self::viewing_with(scene, &format!("--tier {tier} --fixed-resolution"))
    }

    pub fn viewing_with(scene: &str, flags: &str) -> Self {
        let mut desktop = Self::start();
        desktop.save(scene);
        // In the sky, where it parts no grass.
        desktop.xdotool("mousemove 1 1");
        let mut view = desktop.rinpa(&format!("view scene.toml {flags} --size {}x{}", SIZE[0], SIZE[1]));
        view.stderr(File::create(desktop.path("stderr")).unwrap());
        desktop.rinpa = Some(Process(view.spawn().unwrap()));
        desktop.wait_until("the window opens", |desktop| {
            let found = desktop.on_display("xdotool", "search --onlyvisible --name Rinpa").output();
            desktop.window = String::from_utf8(found.expect("these tests need xdotool").stdout).unwrap();
            !desktop.window.is_empty()
        });
        desktop.xdotool("windowfocus --sync WINDOW");
        desktop
    }

    pub fn rinpa(&self, args: &str) -> Command {
        self.on_display(env!("CARGO_BIN_EXE_rinpa"), args)
    }

    /// `WINDOW` stands for Rinpa's.
    pub fn xdotool(&self, args: &str) {
        let status = self.on_display("xdotool", &args.replace("WINDOW", self.window.trim())).status();
        assert!(status.unwrap().success(), "xdotool {args}");
    }

    pub fn manager(&self) -> Manager {
        Manager::new(&self.display, self.window.trim().parse().unwrap())
    }

    /// Holds Rinpa up for a moment, so that its frames are late however fast the machine is.
    pub fn stall(&self) {
        let id = self.rinpa.as_ref().unwrap().0.id();
        let script = format!("kill -STOP {id}; sleep 0.15; kill -CONT {id}");
        assert!(Command::new("sh").args(["-c", &script]).status().unwrap().success());
    }

    /// Fills the screen with another program's window.
    pub fn cover(&self) -> Process {
        Process(
            self.on_display("xlogo", "-bw 0 -geometry 640x480+0+0")
                .spawn()
                .expect("this test needs x11-apps"),
        )
    }

    /// By renaming, as many editors do.
    pub fn save(&self, scene: &str) {
        fs::write(self.path("scene.new"), scene).unwrap();
        fs::rename(self.path("scene.new"), self.path("scene.toml")).unwrap();
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn stderr(&self) -> String {
        fs::read_to_string(self.path("stderr")).unwrap()
    }

    /// Xvfb keeps its screen in an XWD file: a header, a palette, then rows of BGRX.
    pub fn screenshot(&self) -> RgbImage {
        let xwd = fs::read(self.path("Xvfb_screen0")).unwrap();
        let field = |index: usize| u32::from_be_bytes(xwd.as_chunks().0[index]);
        let (header, width, height, stride, colors) = (field(0), field(4), field(5), field(12), field(19));
        RgbImage::from_fn(width, height, |x, y| {
            let at = (header + colors * 12 + y * stride + x * 4) as usize;
            Rgb([xwd[at + 2], xwd[at + 1], xwd[at]])
        })
    }

    /// Returns the first screenshot that passes.
    #[track_caller]
    pub fn wait_for(&mut self, what: &str, test: impl Fn(&RgbImage) -> bool) -> RgbImage {
        let mut screen = RgbImage::default();
        self.wait_until(what, |desktop| {
            screen = desktop.screenshot();
            test(&screen)
        });
        screen
    }

    /// Waits for a whole second in which the window's thread does no work, and returns what it shows.
    #[track_caller]
    pub fn wait_for_rest(&mut self) -> RgbImage {
        let id = self.rinpa.as_ref().unwrap().0.id();
        // Its state and CPU times, and how often it has been switched out.
        let work = || {
            let status = fs::read_to_string(format!("/proc/{id}/task/{id}/status")).unwrap();
            let stat = fs::read_to_string(format!("/proc/{id}/task/{id}/stat")).unwrap();
            let switches = status.lines().filter(|line| line.contains("ctxt_switches"));
            let times = stat.split(' ').skip(13).take(2);
            (status.contains("(sleeping)"), switches.chain(times).collect::<Vec<_>>().join(" "))
        };
        self.wait_until("the window rests", |desktop| {
            let before = (work(), desktop.screenshot());
            std::thread::sleep(Duration::from_secs(1));
            before.0.0 && before == (work(), desktop.screenshot())
        });
        self.screenshot()
    }

    #[track_caller]
    pub fn wait_until(&mut self, what: &str, mut test: impl FnMut(&mut Self) -> bool) {
        let start = Instant::now();
        loop {
            // Read first, since the test may be waiting for just this.
            let exit = self.exit_status();
            if test(self) {
                return;
            }
            assert!(exit.is_none(), "Rinpa ended with {exit:?} before {what}:\n{}", self.stderr());
            assert!(start.elapsed() < DEADLINE, "gave up waiting until {what}:\n{}", self.stderr());
            std::thread::sleep(Duration::from_millis(100));
        }
    }

    pub fn exit_status(&mut self) -> Option<ExitStatus> {
        self.rinpa.as_mut()?.0.try_wait().unwrap()
    }

    fn on_display(&self, program: &str, args: &str) -> Command {
        let mut command = Command::new(program);
        command.args(args.split(' ')).current_dir(self.folder.path());
        command.env("DISPLAY", &self.display).env("WINIT_X11_SCALE_FACTOR", "1");
        command.env_remove("WAYLAND_DISPLAY").env_remove("WAYLAND_SOCKET");
        command
    }
}

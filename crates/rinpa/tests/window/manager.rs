//! Does for Rinpa's window what a window manager and a file manager would.

use std::path::Path;
use std::time::{Duration, Instant};

use x11rb::connection::Connection;
use x11rb::protocol::Event;
use x11rb::protocol::xproto::*;
use x11rb::rust_connection::RustConnection;
use x11rb::wrapper::ConnectionExt as _;

pub struct Manager {
    x: RustConnection,
    window: Window,
    own: Window,
}

impl Manager {
    pub fn new(display: &str, window: Window) -> Self {
        let (x, screen) = RustConnection::connect(Some(display)).unwrap();
        let (root, own) = (x.setup().roots[screen].root, x.generate_id().unwrap());
        x.create_window(0, own, root, 0, 0, 1, 1, 0, WindowClass::INPUT_ONLY, 0, &Default::default())
            .unwrap();
        let listening = ChangeWindowAttributesAux::new().event_mask(EventMask::SUBSTRUCTURE_NOTIFY);
        x.change_window_attributes(root, &listening).unwrap().check().unwrap();
        Self { x, window, own }
    }

    /// By the XDND protocol.
    pub fn drop_files(&self, files: &[&Path]) {
        let (uris, selection) = (self.atom("text/uri-list"), self.atom("XdndSelection"));
        self.x.set_selection_owner(self.own, selection, 0u32).unwrap();
        self.send("XdndEnter", [self.own, 5 << 24, uris, 0, 0]);
        self.send("XdndPosition", [self.own, 0, 0, 0, self.atom("XdndActionCopy")]);
        let SelectionRequestEvent { requestor, property, time, .. } = self
            .wait(|event| if let Event::SelectionRequest(request) = event { Some(request) } else { None });
        let list: String = files.iter().map(|file| format!("file://{}\r\n", file.display())).collect();
        self.x.change_property8(PropMode::REPLACE, requestor, property, uris, list.as_bytes()).unwrap();
        let response_type = SELECTION_NOTIFY_EVENT;
        let answer = SelectionNotifyEvent {
            response_type,
            sequence: 0,
            time,
            requestor,
            selection,
            target: uris,
            property,
        };
        self.x.send_event(false, requestor, EventMask::NO_EVENT, answer).unwrap();
        self.send("XdndDrop", [self.own, 0, 0, 0, 0]);
        self.wait_for_message("XdndFinished");
    }

    /// It stays on the screen, so that a frame would show.
    pub fn call_minimised(&self, is_minimised: bool) {
        let state = Vec::from_iter(is_minimised.then(|| self.atom("_NET_WM_STATE_HIDDEN")));
        let changed = self.x.change_property32(
            PropMode::REPLACE,
            self.window,
            self.atom("_NET_WM_STATE"),
            AtomEnum::ATOM,
            &state,
        );
        changed.unwrap().check().unwrap();
    }

    /// Waits for a request to enter full screen or leave it, and returns whether it is to enter.
    pub fn full_screen_request(&self) -> bool {
        let [action, state, ..] = self.wait_for_message("_NET_WM_STATE");
        assert_eq!(state, self.atom("_NET_WM_STATE_FULLSCREEN"));
        action == 1
    }

    fn atom(&self, name: &str) -> Atom {
        self.x.intern_atom(false, name.as_bytes()).unwrap().reply().unwrap().atom
    }

    fn send(&self, kind: &str, data: [u32; 5]) {
        let message = ClientMessageEvent::new(32, self.window, self.atom(kind), data);
        self.x.send_event(false, self.window, EventMask::NO_EVENT, message).unwrap().check().unwrap();
    }

    fn wait_for_message(&self, kind: &str) -> [u32; 5] {
        let kind = self.atom(kind);
        self.wait(|event| match event {
            Event::ClientMessage(message) if message.type_ == kind => Some(message.data.as_data32()),
            _ => None,
        })
    }

    fn wait<T>(&self, pick: impl Fn(Event) -> Option<T>) -> T {
        let start = Instant::now();
        loop {
            match self.x.poll_for_event().unwrap().map(&pick) {
                Some(Some(picked)) => return picked,
                Some(None) => {}
                None => std::thread::sleep(Duration::from_millis(20)),
            }
            assert!(start.elapsed() < Duration::from_secs(120), "the window did not answer");
        }
    }
}

//! Turns keys and the mouse into actions.

use std::collections::HashSet;
use std::path::PathBuf;

use glam::DVec2;
use winit::event::{KeyEvent, MouseButton, MouseScrollDelta, WindowEvent};
use winit::keyboard::{Key, KeyCode, ModifiersState, NamedKey, PhysicalKey};

use rinpa::{Gesture, World};

use super::document::Change;
use super::notice::Notice;
use super::output::Product;
use super::painting::{BRUSHES, BrushAction};

const RUNNING_PACE: f64 = 3.5;
const TAP_SECONDS: f64 = 0.15;
const PIXELS_PER_NOTCH: f64 = 50.0;
/// A press that strays no more pixels than this is a click.
const CLICK_SLOP: f64 = 5.0;

/// By their place on the keyboard, so that they stay together in any layout.
const WALKING_KEYS: [([KeyCode; 2], DVec2); 4] = [
    ([KeyCode::KeyW, KeyCode::ArrowUp], DVec2::Y),
    ([KeyCode::KeyA, KeyCode::ArrowLeft], DVec2::NEG_X),
    ([KeyCode::KeyS, KeyCode::ArrowDown], DVec2::NEG_Y),
    ([KeyCode::KeyD, KeyCode::ArrowRight], DVec2::X),
];

pub enum Action {
    Move(Gesture),
    /// At a pixel.
    Click(DVec2),
    Brush(BrushAction),
    SwitchCamera,
    ResetCamera,
    TogglePause,
    StepTimeScale(isize),
    ToggleTimings,
    ShowKeys,
    /// To a time.
    Scrub(f64),
    TogglePanel,
    Search,
    /// Of a scene's key.
    Edit(String, Change),
    Reset(String),
    ChoosePreset(String),
    Make(Product),
    CancelJob,
    Undo,
    Redo,
    Save,
    /// The end of a save, once no field is being typed in.
    Write,
    /// Whether a file is held over the window.
    Offer(bool),
    Open(PathBuf),
    Screenshot,
    AddKeyframe,
    ToggleFullScreen,
    /// As a driver's reset would, to try the recovery.
    LoseDevice,
    LoseSurface,
    /// Out of a stroke, a brush, full screen or the window, whichever comes first.
    Escape,
    Close,
}

/// What decides the meaning of a key or a drag.
#[derive(Clone, Copy)]
pub struct Mode {
    pub is_walking: bool,
    pub has_brush: bool,
    /// The left button went down on the host with a brush in hand, and is still down.
    pub is_stroking: bool,
}

pub fn hint(world: &World, is_walking: bool) -> Notice {
    let paint = if world.layers.host.is_some() { "  ·  v paint" } else { "" };
    let feed = if world.layers.pond.is_some() { "click feed  ·  " } else { "" };
    let camera = match is_walking {
        true => "WASD walk  ·  shift run  ·  drag look  ·  c orbit",
        false => "drag orbit  ·  shift-drag pan  ·  wheel zoom  ·  c walk",
    };
    let rest = "tab panel  ·  space pause  ·  [ ] speed  ·  k keyframe  ·  i picture  ·  f full screen  ·  p timings  ·  h keys";
    Notice::keys(&format!("{feed}{camera}  ·  r reset{paint}\n{rest}"))
}

/// What is held down, and where the pointer is.
#[derive(Default)]
pub struct Input {
    keys: HashSet<KeyCode>,
    /// Since the last frame.
    pressed: HashSet<KeyCode>,
    modifiers: ModifiersState,
    button: Option<MouseButton>,
    pointer: Option<DVec2>,
    /// Where the left button went down, until that becomes a drag.
    pressed_at: Option<DVec2>,
}

impl Input {
    /// Whether the event is a press that is meant for the panel alone.
    pub fn is_for_panel(&self, event: &WindowEvent, has_pointer: bool, has_keyboard: bool) -> bool {
        match event {
            WindowEvent::MouseInput { state, .. } => has_pointer && state.is_pressed(),
            WindowEvent::MouseWheel { .. } => has_pointer,
            WindowEvent::KeyboardInput { event, .. } => {
                // A field has its own undo.
                let works_anywhere = matches!(
                    self.command(event),
                    Some(Action::Save | Action::Search | Action::Screenshot | Action::ToggleFullScreen)
                );
                has_keyboard && event.state.is_pressed() && !works_anywhere
            }
            _ => false,
        }
    }

    /// `drag_unit` is the pixels that the field of view spans.
    pub fn read(&mut self, event: &WindowEvent, drag_unit: f64, mode: Mode) -> Option<Action> {
        match *event {
            WindowEvent::CloseRequested => return Some(Action::Close),
            WindowEvent::HoveredFile(_) => return Some(Action::Offer(true)),
            WindowEvent::HoveredFileCancelled => return Some(Action::Offer(false)),
            WindowEvent::DroppedFile(ref file) => return Some(Action::Open(file.clone())),
            WindowEvent::KeyboardInput { ref event, is_synthetic: false, .. } => {
                return self.key(event, mode);
            }
            WindowEvent::CursorMoved { position, .. } => {
                return self.drag(DVec2::new(position.x, position.y), drag_unit, mode);
            }
            WindowEvent::CursorLeft { .. } if self.button.is_none() => self.pointer = None,
            WindowEvent::MouseWheel { delta, .. } => {
                return Some(Action::Move(Gesture::Zoom(match delta {
                    MouseScrollDelta::LineDelta(_, lines) => lines.into(),
                    MouseScrollDelta::PixelDelta(pixels) => pixels.y / PIXELS_PER_NOTCH,
                })));
            }
            WindowEvent::MouseInput { state, button, .. } => {
                return self.button(button, state.is_pressed(), mode);
            }
            WindowEvent::ModifiersChanged(modifiers) => self.modifiers = modifiers.state(),
            // Releases will go to another window.
            WindowEvent::Focused(false) => {
                *self = Self { pointer: self.pointer, ..Self::default() };
                return mode.is_stroking.then_some(Action::Brush(BrushAction::Release));
            }
            _ => {}
        }
        None
    }

    /// The pixel under the pointer, unless it is moving the camera.
    pub fn hover(&self) -> Option<DVec2> {
        self.pointer.filter(|_| self.button.is_none() || self.pressed_at.is_some())
    }

    /// Keeps the press that began a stroke from becoming a click, or from turning the camera if the stroke is dropped.
    pub fn end_drag(&mut self) {
        (self.button, self.pressed_at) = (None, None);
    }

    /// To the right and forwards, where 1 is a walk. `None` while standing.
    pub fn pace(&self) -> Option<DVec2> {
        self.pace_of(&self.keys)
    }

    /// A small step for keys that went down and up since the last call, which a slow frame would miss.
    pub fn take_taps(&mut self) -> Option<Gesture> {
        let taps = &std::mem::take(&mut self.pressed) - &self.keys;
        self.pace_of(&taps).map(|pace| Gesture::Walk(pace * TAP_SECONDS))
    }

    fn pace_of(&self, down: &HashSet<KeyCode>) -> Option<DVec2> {
        let held = WALKING_KEYS.iter().filter(|(keys, _)| keys.iter().any(|key| down.contains(key)));
        let heading = held.map(|(_, heading)| heading).sum::<DVec2>().try_normalize()?;
        Some(heading * if self.modifiers.shift_key() { RUNNING_PACE } else { 1.0 })
    }

    fn is_commanding(&self) -> bool {
        self.modifiers.control_key() || self.modifiers.super_key()
    }

    /// The keys that type nothing.
    fn command(&self, event: &KeyEvent) -> Option<Action> {
        match (&event.logical_key, self.is_commanding()) {
            (Key::Named(NamedKey::F11), _) => Some(Action::ToggleFullScreen),
            (Key::Named(NamedKey::F12), _) => Some(Action::Screenshot),
            (Key::Named(NamedKey::F9), true) => Some(Action::LoseDevice),
            (Key::Named(NamedKey::F10), true) => Some(Action::LoseSurface),
            (Key::Character(text), true) => match text.to_lowercase().as_str() {
                "s" => Some(Action::Save),
                "f" => Some(Action::Search),
                "z" if !self.modifiers.shift_key() => Some(Action::Undo),
                "z" | "y" => Some(Action::Redo),
                _ => None,
            },
            _ => None,
        }
    }

    fn key(&mut self, event: &KeyEvent, mode: Mode) -> Option<Action> {
        let is_pressed = event.state.is_pressed();
        if is_pressed && (self.is_commanding() || self.command(event).is_some()) {
            return self.command(event).filter(|_| !event.repeat);
        }
        if let PhysicalKey::Code(code) = event.physical_key
            && WALKING_KEYS.iter().any(|(keys, _)| keys.contains(&code))
        {
            self.keys.remove(&code);
            if is_pressed && mode.is_walking {
                self.keys.insert(code);
                self.pressed.extend((!event.repeat).then_some(code));
                return None;
            }
        }
        match &event.logical_key {
            _ if !is_pressed || event.repeat => None,
            Key::Named(NamedKey::Escape) => Some(Action::Escape),
            Key::Named(NamedKey::Tab) if !self.modifiers.alt_key() => Some(Action::TogglePanel),
            Key::Named(NamedKey::Space) => Some(Action::TogglePause),
            Key::Character(text) => match text.to_lowercase().as_str() {
                "c" => Some(Action::SwitchCamera),
                "r" => Some(Action::ResetCamera),
                "[" if mode.has_brush => Some(Action::Brush(BrushAction::StepSize(-1))),
                "]" if mode.has_brush => Some(Action::Brush(BrushAction::StepSize(1))),
                "[" => Some(Action::StepTimeScale(-1)),
                "]" => Some(Action::StepTimeScale(1)),
                "p" => Some(Action::ToggleTimings),
                "f" => Some(Action::ToggleFullScreen),
                "i" => Some(Action::Screenshot),
                "k" => Some(Action::AddKeyframe),
                "/" => Some(Action::Search),
                "h" => Some(Action::ShowKeys),
                letter => {
                    let (brush, ..) = BRUSHES.iter().find(|(.., key)| key.eq_ignore_ascii_case(letter))?;
                    Some(Action::Brush(BrushAction::Toggle(*brush)))
                }
            },
            _ => None,
        }
    }

    fn button(&mut self, button: MouseButton, is_pressed: bool, mode: Mode) -> Option<Action> {
        if mode.is_stroking {
            return (button == MouseButton::Left && !is_pressed)
                .then_some(Action::Brush(BrushAction::Release));
        }
        self.button = is_pressed.then_some(button);
        let pressed_at = self.pointer.filter(|_| self.button == Some(MouseButton::Left));
        let clicked = std::mem::replace(&mut self.pressed_at, pressed_at).filter(|_| !is_pressed);
        let brushed = pressed_at.filter(|_| mode.has_brush && !self.modifiers.shift_key());
        brushed.map(|pixel| Action::Brush(BrushAction::Press(pixel.as_vec2()))).or(clicked.map(Action::Click))
    }

    fn drag(&mut self, to: DVec2, unit: f64, mode: Mode) -> Option<Action> {
        let from = self.pointer.replace(to).filter(|&from| from != to)?;
        if mode.is_stroking {
            return Some(Action::Brush(BrushAction::Drag(to.as_vec2())));
        }
        if self.pressed_at.is_some_and(|pressed_at| pressed_at.distance(to) <= CLICK_SLOP) {
            return None;
        }
        let drag = (to - self.pressed_at.take().unwrap_or(from)) / unit;
        match self.button? {
            MouseButton::Left if !self.modifiers.shift_key() => Some(Action::Move(Gesture::Turn(drag))),
            // The host may fill the picture, and leave nowhere to turn it by.
            MouseButton::Right if mode.has_brush => Some(Action::Move(Gesture::Turn(drag))),
            MouseButton::Left | MouseButton::Middle | MouseButton::Right => {
                Some(Action::Move(Gesture::Pan(drag)))
            }
            _ => None,
        }
    }
}

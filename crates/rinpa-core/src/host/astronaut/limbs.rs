//! Arms with gloves, and legs with boots.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3};

use super::shapes::{Knot, Tube};
use super::{Figure, Paint, frame};
use crate::smoothstep;

/// Padded cloth: bellows round a joint at `joint` metres, and slanting folds elsewhere.
fn padding(joint: f32, bellows: f32, phase: f32) -> impl Fn(f32, f32) -> f32 {
    move |along, around| {
        let in_bellows = smoothstep(bellows, 0.85 * bellows, (along - joint).abs());
        let rib = 0.017 * libm::sinf((along - joint) / 0.04 * TAU / 2.0).abs() - 0.009;
        folds(along, around, phase) * (1.0 - in_bellows) + rib * in_bellows
    }
}

/// Creases that run part of the way round, with the cloth swelling between them.
pub(super) fn folds(along: f32, around: f32, phase: f32) -> f32 {
    let wandering = along * 27.0
        + 1.1 * libm::sinf(around + phase + along * 9.0)
        + 0.4 * libm::sinf(2.0 * around - phase);
    let depth = smoothstep(-0.3, 0.8, libm::sinf(2.0 * around + along * 13.0 + 2.0 * phase));
    depth * (0.018 * libm::sinf(wandering).abs().sqrt() - 0.012)
}

impl Figure {
    /// `palm` is the way that the palm faces, and `thumb` is 1 or -1 for the hand's two kinds.
    pub(super) fn arm(&mut self, name: &str, [shoulder, elbow, wrist]: [Vec3; 3], palm: Vec3, thumb: f32) {
        let knots = [
            (shoulder, 0.108),
            (shoulder.lerp(elbow, 0.5), 0.097),
            (elbow, 0.08),
            (elbow.lerp(wrist, 0.5), 0.082),
            (wrist, 0.058),
        ];
        self.limb(name, &knots, padding(shoulder.distance(elbow), 0.065, thumb));
        self.band(name, Paint::Accent, shoulder.lerp(elbow, 0.46), elbow - shoulder, 0.104, 0.02);
        let ahead = (wrist - elbow).normalize();
        self.band(name, Paint::Slate, wrist - ahead * 0.005, ahead, 0.07, 0.018);

        let glove = format!("{name} glove");
        let palm = palm.reject_from_normalized(ahead).normalize();
        let side = ahead.cross(palm) * thumb;
        self.block(
            &glove,
            Paint::Suit,
            frame(wrist + ahead * 0.065, palm, ahead, Vec3::new(0.058, 0.062, 0.03)),
            0.35,
        );
        let mut finger = |root: Vec3, heading: Vec3, length: f32, curl: f32| {
            let mut point = root;
            let knots = [0.0, 1.0, 2.0, 3.0].map(|joint| {
                let knot = (point, 0.0155 - 0.0008 * joint);
                let bend = Vec2::from_angle(curl * (joint + 0.4));
                point += (heading * bend.x + palm * bend.y) * (length / 3.0);
                knot
            });
            Tube { knots: &knots, front: palm, breadth: 1.0, step: 0.012, sides: 10 }
                .add_to(self.part(&glove, Paint::Suit), |_, _| 0.0);
        };
        for (place, length) in [(1.5, 0.112), (0.5, 0.128), (-0.5, 0.12), (-1.5, 0.096)] {
            finger(
                wrist + ahead * 0.108 + side * (0.028 * place),
                (ahead + side * (0.17 * place)).normalize(),
                length,
                0.3 - 0.06 * place,
            );
        }
        finger(
            wrist + ahead * 0.05 + side * 0.04,
            (side + ahead * 0.7 + palm * 0.2).normalize(),
            0.095,
            0.18,
        );
    }

    /// `toes` is the way that the foot points.
    pub(super) fn leg(&mut self, name: &str, [hip, knee, ankle]: [Vec3; 3], toes: Vec3) {
        let knots = [
            (hip, 0.128),
            (hip.lerp(knee, 0.5), 0.124),
            (knee, 0.098),
            (knee.lerp(ankle, 0.5), 0.102),
            (ankle, 0.078),
        ];
        self.limb(name, &knots, padding(hip.distance(knee), 0.085, hip.z * 20.0));
        let (thigh, shin) = ((knee - hip).normalize(), (ankle - knee).normalize());
        let outside = (Vec3::Z * hip.z.signum() + Vec3::Y * 0.9).reject_from_normalized(thigh).normalize();
        let pocket =
            |along: f32, size: Vec3| frame(hip + thigh * along + outside * 0.118, outside, thigh, size);
        self.block(name, Paint::Suit, pocket(0.22, Vec3::new(0.06, 0.075, 0.026)), 0.7);
        self.block(name, Paint::Grey, pocket(0.165, Vec3::new(0.064, 0.024, 0.031)), 0.7);

        let boot = format!("{name} boot");
        let (toes, cuff) = (toes.normalize(), ankle - shin * 0.07);
        let down = shin.reject_from_normalized(toes).normalize();
        let heel = ankle + down * 0.075;
        self.band(&boot, Paint::Slate, cuff, shin, 0.1, 0.016);
        let shaft = [(cuff + shin * 0.03, 0.09), (ankle, 0.088), (heel - down * 0.015, 0.078)];
        Tube { knots: &shaft, front: toes, breadth: 0.9, step: 0.02, sides: 24 }
            .add_to(self.part(&boot, Paint::Suit), |_, _| 0.0);
        let foot = [
            (heel - toes * 0.03, 0.06),
            (heel + toes * 0.06 - down * 0.01, 0.068),
            (heel + toes * 0.205 + down * 0.01, 0.05),
        ];
        Tube { knots: &foot, front: -down, breadth: 1.25, step: 0.02, sides: 24 }
            .add_to(self.part(&boot, Paint::Suit), |_, _| 0.0);
        let sole = heel + toes * 0.08 + down * 0.052;
        self.block(&boot, Paint::Slate, frame(sole, down, toes, Vec3::new(0.084, 0.176, 0.02)), 0.5);
        for tread in -3..=3 {
            let width = 0.07 - 0.002 * (tread * tread) as f32;
            self.block(
                &boot,
                Paint::Grey,
                frame(
                    sole + toes * (0.04 * tread as f32) + down * 0.019,
                    down,
                    toes,
                    Vec3::new(width, 0.011, 0.008),
                ),
                0.7,
            );
        }
    }

    fn limb(&mut self, name: &str, knots: &[Knot], relief: impl Fn(f32, f32) -> f32) {
        let front = (knots[1].0 - knots[0].0).any_orthogonal_vector();
        Tube { knots, front, breadth: 1.0, step: 0.0065, sides: 32 }
            .add_to(self.part(name, Paint::Suit), relief);
    }
}

use glam::Vec3;
use rinpa_core::host::hull::{Edge, Hull};
use rinpa_core::model::Alpha;

use super::shapes::{block, loose, sides};

fn cube() -> Vec<[Vec3; 3]> {
    sides(block([-1.0; 3], [1.0; 3]))
}

fn is_rim(edge: &Edge) -> bool {
    edge.normals[0] == -edge.normals[1]
}

#[test]
fn a_split_cube_is_welded_and_has_twelve_creases() {
    let hull = Hull::new(&loose(&cube()));
    assert_eq!([hull.vertices.len(), hull.triangles.len(), hull.edges.len()], [8, 12, 12]);
    assert!(hull.vertices.iter().all(|[position, normal]| normal.dot(position.normalize()) > 0.995));
    for Edge { ends: [from, to], normals: [one, other], .. } in hull.edges {
        assert_eq!((from.distance(to), from.midpoint(to)), (2.0, one + other));
    }
}

#[test]
fn a_triangle_wound_inside_out_makes_no_crease_across_its_face() {
    let mut cube = cube();
    cube[3].reverse();
    let hull = Hull::new(&loose(&cube));
    assert!(hull.edges.len() == 12 && !hull.edges.iter().any(is_rim));
}

#[test]
fn an_open_shell_lists_its_rim() {
    let hull = Hull::new(&loose(&cube()[..10]));
    let (rim, creases): (Vec<_>, Vec<_>) = hull.edges.into_iter().partition(is_rim);
    assert_eq!([rim.len(), creases.len()], [4, 8]);
    assert!(rim.iter().all(|edge| edge.ends.map(|end| end.y) == [-1.0; 2] && edge.inside.y > -1.0));
}

#[test]
fn glass_gets_only_edges_and_cut_outs_and_foliage_get_nothing() {
    let counts = |alpha, foliage| {
        let mut model = loose(&cube());
        (model.materials[0].alpha, model.materials[0].foliage) = (alpha, foliage);
        let hull = Hull::new(&model);
        [hull.triangles.len(), hull.edges.len()]
    };
    assert_eq!(counts(Alpha::Blend, false), [0, 12]);
    assert_eq!(counts(Alpha::Mask(0.5), false), [0, 0]);
    assert_eq!(counts(Alpha::Opaque, true), [0, 0]);
}

#[test]
fn what_encloses_nothing_gets_edges_and_no_hull() {
    let inverted: Vec<_> = cube().into_iter().map(|[a, b, c]| [a, c, b]).collect();
    let fins = [Vec3::X, Vec3::new(-0.5, 0.0, 0.8), Vec3::new(-0.5, 0.0, -0.8)]
        .map(|tip| [Vec3::NEG_Y, Vec3::Y, tip]);
    for (triangles, edges) in [(&inverted[..], 12), (&fins, 7), (&cube()[..2], 4)] {
        let hull = Hull::new(&loose(triangles));
        assert_eq!([hull.triangles.len(), hull.edges.len()], [0, edges]);
    }
    let mut card = loose(&cube()[..2]);
    card.materials[0].double_sided = false;
    assert!(Hull::new(&card).edges.iter().all(|edge| edge.normals[1] == Vec3::ZERO));
}

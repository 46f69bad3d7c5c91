//! Line icons, drawn on a grid of 16 so that they are sharp at any scale.

use egui::{Color32, Painter, Pos2, Rect, Shape, Stroke, vec2};

#[derive(Clone, Copy, PartialEq)]
pub enum Icon {
    Closed,
    Open,
    Folder,
    Pack,
    Lock,
    Model,
    Picture,
    Material,
    Skin,
    Scene,
    Code,
    Document,
    Light,
    Cross,
    Reset,
    Plus,
    Grid,
    Funnel,
    Unequal,
}

type Line = &'static [(f32, f32)];

impl Icon {
    pub fn paint(self, painter: &Painter, center: Pos2, side: f32, color: Color32) {
        let rect = Rect::from_center_size(center, vec2(side, side));
        let at = |&(x, y): &(f32, f32)| rect.min + vec2(x, y) * side / 16.0;
        let stroke = Stroke::new((side / 16.0).clamp(1.1, 2.0), color);
        let (lines, circle) = self.drawing();
        for line in lines {
            painter.add(match line.split_last() {
                Some((last, rest)) if *last == line[0] => {
                    Shape::closed_line(rest.iter().map(at).collect(), stroke)
                }
                _ => Shape::line(line.iter().map(at).collect(), stroke),
            });
        }
        if let Some((x, y, radius)) = circle {
            painter.circle_stroke(at(&(x, y)), radius * side / 16.0, stroke);
        }
    }

    fn drawing(self) -> (&'static [Line], Option<(f32, f32, f32)>) {
        match self {
            Self::Closed => (&[&[(6.0, 4.0), (10.0, 8.0), (6.0, 12.0)]], None),
            Self::Open => (&[&[(4.0, 6.0), (8.0, 10.0), (12.0, 6.0)]], None),
            Self::Folder => (
                &[&[
                    (1.5, 3.0),
                    (6.0, 3.0),
                    (7.5, 5.0),
                    (14.5, 5.0),
                    (14.5, 13.0),
                    (1.5, 13.0),
                    (1.5, 3.0),
                ]],
                None,
            ),
            Self::Pack => (
                &[
                    &[(1.5, 3.0), (14.5, 3.0), (14.5, 6.0), (1.5, 6.0), (1.5, 3.0)],
                    &[(2.5, 6.0), (2.5, 13.5), (13.5, 13.5), (13.5, 6.0)],
                    &[(6.0, 9.0), (10.0, 9.0)],
                ],
                None,
            ),
            Self::Lock => (
                &[
                    &[(3.5, 7.5), (12.5, 7.5), (12.5, 14.0), (3.5, 14.0), (3.5, 7.5)],
                    &[(5.5, 7.5), (5.5, 4.0), (6.8, 2.5), (9.2, 2.5), (10.5, 4.0), (10.5, 7.5)],
                ],
                None,
            ),
            Self::Model => (
                &[
                    &[
                        (8.0, 1.5),
                        (14.0, 4.7),
                        (14.0, 11.3),
                        (8.0, 14.5),
                        (2.0, 11.3),
                        (2.0, 4.7),
                        (8.0, 1.5),
                    ],
                    &[(2.0, 4.7), (8.0, 8.0), (14.0, 4.7)],
                    &[(8.0, 8.0), (8.0, 14.5)],
                ],
                None,
            ),
            Self::Picture => (
                &[
                    &[(2.0, 2.5), (14.0, 2.5), (14.0, 13.5), (2.0, 13.5), (2.0, 2.5)],
                    &[(2.0, 12.0), (6.0, 8.0), (11.5, 13.5)],
                ],
                Some((10.5, 6.0, 1.0)),
            ),
            Self::Material => (&[&[(4.8, 7.5), (5.6, 5.6), (7.5, 4.8)]], Some((8.0, 8.0, 6.0))),
            Self::Skin => (
                &[
                    &[(8.0, 2.0), (14.5, 5.8), (8.0, 9.6), (1.5, 5.8), (8.0, 2.0)],
                    &[(1.5, 9.8), (8.0, 13.6), (14.5, 9.8)],
                ],
                None,
            ),
            Self::Scene => (
                &[&[(6.0, 2.0), (6.0, 10.0), (14.5, 10.0)], &[(6.0, 10.0), (1.5, 14.5)]],
                Some((11.5, 4.5, 1.5)),
            ),
            Self::Code => (
                &[
                    &[(5.5, 4.0), (1.5, 8.0), (5.5, 12.0)],
                    &[(10.5, 4.0), (14.5, 8.0), (10.5, 12.0)],
                ],
                None,
            ),
            Self::Document => (
                &[
                    &[(3.0, 1.5), (9.5, 1.5), (13.0, 5.0), (13.0, 14.5), (3.0, 14.5), (3.0, 1.5)],
                    &[(5.5, 8.0), (10.5, 8.0)],
                    &[(5.5, 11.0), (10.5, 11.0)],
                ],
                None,
            ),
            Self::Light => (
                &[&[(6.0, 12.0), (10.0, 12.0)], &[(6.5, 14.5), (9.5, 14.5)]],
                Some((8.0, 6.0, 4.0)),
            ),
            Self::Cross => (&[&[(4.5, 4.5), (11.5, 11.5)], &[(11.5, 4.5), (4.5, 11.5)]], None),
            Self::Reset => (
                &[
                    &[(6.0, 3.0), (3.0, 6.0), (6.0, 9.0)],
                    &[
                        (3.0, 6.0),
                        (10.0, 6.0),
                        (12.2, 7.0),
                        (13.2, 9.3),
                        (12.2, 11.6),
                        (10.0, 12.6),
                        (7.0, 12.6),
                    ],
                ],
                None,
            ),
            Self::Plus => (&[&[(8.0, 2.5), (8.0, 13.5)], &[(2.5, 8.0), (13.5, 8.0)]], None),
            Self::Grid => (
                &[
                    &[(2.0, 2.0), (14.0, 2.0), (14.0, 14.0), (2.0, 14.0), (2.0, 2.0)],
                    &[(8.0, 2.0), (8.0, 14.0)],
                    &[(2.0, 8.0), (14.0, 8.0)],
                ],
                None,
            ),
            Self::Unequal => (
                &[
                    &[(2.5, 6.0), (13.5, 6.0)],
                    &[(2.5, 10.0), (13.5, 10.0)],
                    &[(10.5, 2.0), (5.5, 14.0)],
                ],
                None,
            ),
            Self::Funnel => (
                &[&[
                    (2.0, 3.0),
                    (14.0, 3.0),
                    (9.5, 8.5),
                    (9.5, 14.0),
                    (6.5, 12.0),
                    (6.5, 8.5),
                    (2.0, 3.0),
                ]],
                None,
            ),
        }
    }
}

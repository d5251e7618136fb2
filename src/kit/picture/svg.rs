//! The SVG form of a picture: the shapes of its figures, and their layout on a page.
//!
//! The page paints its own background, so that it looks right on whatever it is shown. All lengths
//! are in pixels.

use super::{Figure, Ink, Picture, Point, Section};

const PAGE_WIDTH: f64 = 760.0;
/// The space between two figures, and at the edges of the page.
const GAP: f64 = 16.0;
const LINE_HEIGHT: f64 = 22.0;
/// The width of a heading's letter. This is a generous average, since the reader's font is not known.
const LETTER_WIDTH: f64 = 7.8;
/// How long a sliding tile takes for one move, with its rest.
const SECONDS_A_MOVE: f64 = 0.6;

/// For each class, its colour on a light page and on a dark one. Shapes take it as `currentColor`.
const PALETTE: [(&str, &str, &str); 8] = [
    ("page", "#ffffff", "#161b22"),
    ("text", "#1f2328", "#e6edf3"),
    ("Plain", "#f3efe4", "#262c36"),
    ("Faint", "#cfc6ae", "#4a5462"),
    ("Wall", "#3d4450", "#9aa5b1"),
    ("Water", "#8ec5ee", "#1f5f94"),
    ("Given", "#f7cf62", "#8a6410"),
    ("Found", "#d9480f", "#ff8750"),
];

impl Figure {
    /// Draws straight lines from each point to the next, in the SVG form.
    pub fn lines(&mut self, points: &[Point], ink: Ink) {
        let points: Vec<_> = points.iter().copied().map(coordinates).collect();
        self.stroke(&format!("M{}", points.join("L")), ink, 2.0);
    }

    /// Draws a curved arrow in the SVG form. Its middle is `rise` pixels above the straight line.
    pub fn arrow(&mut self, from: Point, (x, y): Point, rise: f64, ink: Ink) {
        // A quadratic curve rises half as far as its control point.
        let control = ((from.0 + x) / 2.0, (from.1 + y) / 2.0 - 2.0 * rise);
        // The head is two strokes from the tip, on either side of the direction back along the curve.
        let backwards = (control.1 - y).atan2(control.0 - x);
        let end_of_stroke = |angle: f64| (x + 9.0 * angle.cos(), y + 9.0 * angle.sin());
        let left = end_of_stroke(backwards - 0.45);
        let right = end_of_stroke(backwards + 0.45);
        let [from, control, tip, left, right] =
            [from, control, (x, y), left, right].map(coordinates);
        self.stroke(&format!("M{from}Q{control} {tip}M{left}L{tip}L{right}"), ink, 2.0);
    }

    /// Draws a disc in the SVG form.
    pub fn disc(&mut self, (x, y): Point, radius: f64, ink: Ink) {
        self.svg += &format!(
            r#"<circle class="{ink:?}" cx="{x:.1}" cy="{y:.1}" r="{radius:.1}" fill="currentColor"/>"#
        );
    }

    /// Writes text in the SVG form, centred on a point and with the font `size`. Its colour is one
    /// that shows on the ink `under` it.
    pub fn label(&mut self, (x, y): Point, text: &str, size: f64, under: Ink) {
        let class = if matches!(under, Ink::Wall | Ink::Found) { "page" } else { "text" };
        self.svg += &format!(
            r#"<text class="{class}" x="{x:.1}" y="{:.1}" font-size="{size:.1}" text-anchor="middle" fill="currentColor">{}</text>"#,
            y + 0.35 * size,
            escaped(text)
        );
    }

    /// Draws a labelled square in the SVG form. With several `centres`, it slides from each to the
    /// next and then starts again. Tiles with the same number of centres move in step.
    pub fn tile(&mut self, centres: &[Point], side: f64, text: &str, ink: Ink) {
        let places: Vec<_> = centres.iter().copied().map(coordinates).collect();
        let (Some(first), Some(last)) = (places.first(), places.last()) else { return };
        self.svg += &format!(r#"<g transform="translate({first})">"#);
        if places.len() > 1 {
            // The animation gives each value the same time. So listing a place twice makes the tile
            // rest there, and it rests longer at the first place and at the last.
            let rests = places.iter().flat_map(|place| [place, place]);
            let values: Vec<_> =
                [first; 3].into_iter().chain(rests).chain([last; 5]).map(String::as_str).collect();
            self.svg += &format!(
                r#"<animateTransform attributeName="transform" type="translate" values="{}" dur="{:.1}s" repeatCount="indefinite"/>"#,
                values.join(";"),
                values.len() as f64 * SECONDS_A_MOVE / 2.0
            );
        }
        let corner = -side / 2.0;
        let rounding = (side / 8.0).min(6.0);
        self.svg += &format!(
            r#"<rect class="{ink:?}" x="{corner:.1}" y="{corner:.1}" width="{side:.1}" height="{side:.1}" rx="{rounding:.1}" fill="currentColor"/>"#
        );
        self.label((0.0, 0.0), text, side * 0.55, ink);
        self.svg += "</g>";
    }

    /// Draws many squares as one path, which takes far fewer bytes than a tile for each.
    pub(in crate::kit) fn squares(&mut self, centres: &[Point], side: f64, ink: Ink) {
        let mut path = String::new();
        for (x, y) in centres {
            let left = x - side / 2.0;
            let top = y - side / 2.0;
            path += &format!("M{left:.0} {top:.0}h{side}v{side}h-{side}z");
        }
        self.svg += &format!(r#"<path class="{ink:?}" d="{path}" fill="currentColor"/>"#);
    }

    /// Draws a line along `path`, which is written in SVG's path commands.
    pub(super) fn stroke(&mut self, path: &str, ink: Ink, width: f64) {
        self.svg += &format!(
            r#"<path class="{ink:?}" d="{path}" fill="none" stroke="currentColor" stroke-width="{width:.2}" stroke-linecap="round" stroke-linejoin="round"/>"#
        );
    }
}

/// A point as SVG writes it in a path or a transform.
fn coordinates((x, y): Point) -> String {
    format!("{x:.1} {y:.1}")
}

impl Picture {
    /// The picture as a whole SVG file.
    pub(in crate::kit) fn to_svg(&self) -> String {
        let mut body = String::new();
        // The page grows with what is put on it. `top` is where the next section starts.
        let mut width = 0.0_f64;
        let mut top = GAP;
        for Section { heading, figures } in &self.sections {
            body += &format!(
                r#"<text class="text" x="{GAP}" y="{:.1}" font-size="14" fill="currentColor">{}</text>"#,
                top + 12.0,
                escaped(heading)
            );
            width = width.max(2.0 * GAP + LETTER_WIDTH * heading.chars().count() as f64);
            top += LINE_HEIGHT + 4.0;
            let mut layout = RowLayout { left: GAP, top, row_bottom: top, first_corner: None };
            for figure in figures.iter().filter(|figure| !figure.svg.is_empty()) {
                let ((full_width, full_height), elements) = with_caption(figure);
                let (x, y) = layout.place((full_width, full_height));
                // A figure is centred above a caption that is wider.
                let left = x + (full_width - figure.size.0) / 2.0;
                body += &format!("\n<g transform=\"translate({left:.0} {y:.0})\">{elements}</g>");
                width = width.max(x + full_width + GAP);
                top = top.max(y + full_height + GAP);
            }
        }
        let palette = palette_style();
        format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width:.0}" height="{top:.0}" viewBox="0 0 {width:.0} {top:.0}" font-family="system-ui,sans-serif" role="img">
<title>{}</title>
<style>{palette}</style>
<rect class="page" width="100%" height="100%" rx="8" fill="currentColor"/>
{body}
</svg>
"#,
            escaped(&self.sections[0].heading)
        )
    }
}

/// Places figures from left to right in rows. If the first figure is tall, several rows of the
/// others stand beside it, as text flows around a photo.
struct RowLayout {
    /// Where the next figure goes, if it fits in the current row.
    left: f64,
    top: f64,
    /// The bottom of the lowest figure so far and its gap, not counting the first figure.
    row_bottom: f64,
    /// The first figure's bottom right corner, with its gaps.
    first_corner: Option<Point>,
}

impl RowLayout {
    /// Takes the space for a figure of this size, and gives its top left corner.
    fn place(&mut self, (width, height): Point) -> Point {
        if let Some(first_corner) = self.first_corner {
            if self.left + width + GAP > PAGE_WIDTH {
                self.start_row(width, first_corner);
            }
            self.row_bottom = self.row_bottom.max(self.top + height + GAP);
        } else {
            self.first_corner = Some((self.left + width + GAP, self.top + height + GAP));
        }
        self.left += width + GAP;
        (self.left - width - GAP, self.top)
    }

    /// Starts a row for a figure of `width`: beside the first figure if it fits there, or else below.
    fn start_row(&mut self, width: f64, (first_right, first_bottom): Point) {
        if self.row_bottom < first_bottom && first_right + width + GAP <= PAGE_WIDTH {
            self.left = first_right;
            self.top = self.row_bottom;
        } else {
            self.left = GAP;
            self.top = self.row_bottom.max(first_bottom);
        }
    }
}

/// The size and the SVG elements of a figure together with its caption.
fn with_caption(figure: &Figure) -> (Point, String) {
    let (width, height) = figure.size;
    if figure.caption.is_empty() {
        return (figure.size, figure.svg.clone());
    }
    let mut caption = Figure::default();
    caption.label((width / 2.0, height + 12.0), &figure.caption, 12.0, Ink::Plain);
    // A caption's font is smaller than a heading's.
    let caption_width = 0.85 * LETTER_WIDTH * figure.caption.chars().count() as f64;
    ((width.max(caption_width), height + LINE_HEIGHT), figure.svg.clone() + &caption.svg)
}

/// The CSS that gives each ink its colour, in the reader's light or dark theme.
pub(in crate::kit) fn palette_style() -> String {
    let light: String =
        PALETTE.iter().map(|(class, light, _)| format!(".{class}{{color:{light}}}")).collect();
    let dark: String =
        PALETTE.iter().map(|(class, _, dark)| format!(".{class}{{color:{dark}}}")).collect();
    format!("{light}@media(prefers-color-scheme:dark){{{dark}}}")
}

/// Makes a text safe to stand between the tags of SVG or HTML, and keeps it on one line.
pub(in crate::kit) fn escaped(text: &str) -> String {
    text.replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
        .replace(char::is_control, " ")
}

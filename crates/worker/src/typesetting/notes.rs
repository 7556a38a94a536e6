//! Markdown with maths, as HTML. Notes come from links, so nothing in them may run script or load anything:
//! raw HTML becomes text, images other than the lesson's own become their descriptions, and only plain web and in-page
//! links are kept.

use downhill_document::IMAGE_PREFIX;
use math_core::{LatexToMathML, MathCoreConfig, MathDisplay};
use pulldown_cmark::{BrokenLink, Event, HeadingLevel, Options, Parser, Tag, TagEnd, html};

const LONGEST_FORMULA: usize = 2000;
/// The converter recurses into groups.
const MOST_GROUPS: usize = 300;

const ELEMENTS: &str = "math mi mn mo mtext mspace mrow mfrac msqrt mroot msub msup msubsup munder mover munderover \
    mmultiscripts mprescripts mtable mtr mtd mstyle mpadded mphantom b i code span";
const ATTRIBUTES: &str = "display displaystyle scriptlevel mathvariant style class form fence separator stretchy symmetric \
    largeop movablelimits lspace rspace minsize maxsize width height depth voffset linethickness accent accentunder \
    columnspan rowspan";

/// The converter does not escape all that it is given, as in `\operatorname{<img>}`, so its work is checked.
fn is_only_maths(mathml: &str) -> bool {
    let is_among = |names: &str, name: &str| names.split(' ').any(|allowed| allowed == name);
    let is_allowed = |node: roxmltree::Node| {
        let is_inert = |a: roxmltree::Attribute| {
            is_among(ATTRIBUTES, a.name())
                && !["url", "image", "\\"].iter().any(|word| a.value().to_ascii_lowercase().contains(word))
        };
        !node.is_element() || (is_among(ELEMENTS, node.tag_name().name()) && node.attributes().all(is_inert))
    };
    // HTML ends comments and the like in other places than XML does.
    let has_only_tags = !mathml.contains("<!") && !mathml.contains("<?");
    has_only_tags && roxmltree::Document::parse(mathml).is_ok_and(|tree| tree.descendants().all(is_allowed))
}

/// XML lacks HTML's named characters, and Chromium draws no `menclose`, so `www/styles/maths.css` does.
fn portable(mathml: &str) -> String {
    let changes = [
        ("&ApplyFunction;", "\u{2061}"),
        ("&InvisibleTimes;", "\u{2062}"),
        ("<menclose notation=\"", "<mrow class=\"enclosed "),
        ("</menclose>", "</mrow>"),
    ];
    changes.iter().fold(mathml.to_owned(), |mathml, (from, to)| mathml.replace(from, to))
}

pub fn to_html(markdown: &str) -> String {
    let converter =
        LatexToMathML::new(MathCoreConfig::default(), Vec::new()).expect("there are no macros to be wrong");
    let maths = |tex: &str, display| {
        let is_small = tex.len() <= LONGEST_FORMULA && tex.matches(['{', '\\']).count() <= MOST_GROUPS;
        // A macro that names itself never ends.
        let is_plain = !["\\def", "\\let", "command"].iter().any(|word| tex.contains(word));
        let converted = (is_small && is_plain).then(|| converter.convert_with_local_state(tex, display));
        match converted.map(|converted| converted.map(|formula| portable(&formula.mathml))) {
            Some(Ok(mathml)) if is_only_maths(&mathml) => Event::InlineHtml(mathml.into()),
            Some(Ok(_)) => Event::Code(tex.to_owned().into()),
            Some(Err(error)) => Event::Code(format!("{tex} ({})", error.error_message()).into()),
            None => Event::Code(format!("{tex} (too long, or defines a command)").into()),
        }
    };
    let (mut is_in_kept_link, mut images) = (false, Vec::new());
    let safe = |event| match event {
        Event::InlineMath(tex) => Some(maths(&tex, MathDisplay::Inline)),
        Event::DisplayMath(tex) => Some(maths(&tex, MathDisplay::Block)),
        Event::Html(raw) | Event::InlineHtml(raw) => Some(Event::Text(raw)),
        Event::Start(Tag::Image { ref dest_url, .. }) => {
            images.push(dest_url.starts_with(IMAGE_PREFIX));
            dest_url.starts_with(IMAGE_PREFIX).then_some(event)
        }
        Event::End(TagEnd::Image) => images.pop()?.then_some(event),
        Event::Start(Tag::Link { ref dest_url, .. }) => {
            is_in_kept_link = ["#", "https://", "http://"].iter().any(|start| dest_url.starts_with(start));
            is_in_kept_link.then_some(event)
        }
        Event::End(TagEnd::Link) => std::mem::take(&mut is_in_kept_link).then_some(event),
        // The lesson and its steps have the higher levels.
        Event::Start(Tag::Heading { .. }) => {
            Some(Event::InlineHtml(format!("<{}>", HeadingLevel::H4).into()))
        }
        Event::End(TagEnd::Heading(_)) => Some(Event::End(TagEnd::Heading(HeadingLevel::H4))),
        _ => Some(event),
    };
    let mut output = String::new();
    let options = Options::ENABLE_MATH | Options::ENABLE_TABLES | Options::ENABLE_SMART_PUNCTUATION;
    let own_image = |link: BrokenLink| {
        link.reference.starts_with(IMAGE_PREFIX).then(|| (link.reference.into_static(), "".into()))
    };
    let markdown = with_environments_as_maths(markdown);
    html::push_html(
        &mut output,
        Parser::new_with_broken_link_callback(&markdown, options, Some(own_image)).filter_map(safe),
    );
    // The page supplies each image by its name.
    with_punctuation_kept(&output).replace("<img src=", "<img data-image=")
}

/// LaTeX's displayed environments need no dollar signs around them.
fn with_environments_as_maths(markdown: &str) -> String {
    let (mut is_maths, mut is_code, mut open) = (false, false, None);
    let line = |line: &str| {
        is_code ^= line.starts_with("```");
        let begins = |name: &&str| line.trim_start().starts_with(&format!("\\begin{{{name}"));
        let begun = ["equation", "align", "gather"]
            .into_iter()
            .find(begins)
            .filter(|_| !is_maths && !is_code && open.is_none());
        open = open.or(begun);
        let ends = open.take_if(|name| line.contains(&format!("\\end{{{name}"))).is_some();
        is_maths ^= line.matches("$$").count() % 2 == 1;
        format!("{}{line}{}\n", if begun.is_some() { "$$" } else { "" }, if ends { "$$" } else { "" })
    };
    markdown.lines().map(line).collect()
}

/// A line may otherwise break between a formula and the comma after it.
fn with_punctuation_kept(html: &str) -> String {
    let mut pieces = html.split("<math>");
    let first = pieces.next().unwrap_or_default().to_owned();
    pieces.fold(first, |html, piece| match piece.split_once("</math>") {
        Some((formula, rest)) if rest.starts_with([',', '.', ':', ';', '?', ')']) => {
            let (mark, rest) = rest.split_at(1);
            html + &format!("<span class=\"unbroken\"><math>{formula}</math>{mark}</span>{rest}")
        }
        _ => html + "<math>" + piece,
    })
}

#[cfg(test)]
mod tests {
    use super::to_html;

    #[test]
    fn prose_and_maths_are_typeset() {
        assert_eq!(
            to_html("**A** $x_1$"),
            "<p><strong>A</strong> <math><msub><mi>x</mi><mn>1</mn></msub></math></p>\n"
        );
        assert!(to_html("$\\frac{1}$").starts_with("<p><code>\\frac{1} ("));
        assert_eq!(to_html("[next](#lesson=xor)"), "<p><a href=\"#lesson=xor\">next</a></p>\n");
    }

    #[test]
    fn what_lecturers_paste_from_latex_is_typeset() {
        for tex in [
            r"$\textbf{a}\textit{b}$",
            r"$\max(0, \ln x) \operatorname{sign} w$",
            r"$\boxed{a} \cancel{b}$",
            "\\begin{equation}\nx = 1\n\\end{equation}",
            "$$\n\\begin{align*}x &= 1\\end{align*}\n$$",
        ] {
            let html = to_html(tex);
            assert!(html.starts_with("<p><math") && !html.contains(['\\', '$']), "{html}");
        }
    }

    #[test]
    fn nothing_in_notes_runs_or_loads() {
        for notes in [
            "<script>alert(1)</script>",
            "a <img src=x onerror=alert(1)> b",
            "![picture](https://example.org/x.png)",
            "[press](javascript:alert(1))",
            "[press]( JavaScript:alert(1))",
            "<data:text/html,x>",
            "$\\text{<img src=x onerror=alert(1)>}$",
            "$\\operatorname{<img src=x>}$",
            "$\\operatorname{<img/src=x/onerror=alert(1)>}$",
            "$\\operatorname{<img/>}$",
            "$\\href{javascript:alert(1)}{x}$",
            "$$\\begin{align} x \\label{\"><img src=x>} \\tag{<img src=x>} \\end{align}$$",
        ] {
            let html = to_html(notes);
            assert!(!["<script", "<img", "<a ", "href=\""].iter().any(|tag| html.contains(tag)), "{html}");
        }
    }
}

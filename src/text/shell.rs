//! Lines of shell, for a person to copy.

use super::quoting::printable;

/// The `words`, each quoted so that a POSIX shell reads it back as it is.
pub(crate) fn shell_line(words: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    words.into_iter().map(|word| quoted(word.as_ref())).collect::<Vec<_>>().join(" ")
}

fn quoted(word: &str) -> String {
    // `shlex` would quote the likes of `hand=5,7`, which is easier to read without.
    let is_plain = |c: char| c.is_ascii_alphanumeric() || "-_./:=,+".contains(c);
    if word.starts_with(|c| c != '=') && word.chars().all(is_plain) {
        return word.to_owned();
    }
    // What a terminal can't show, such as a tab, is left for the shell to make.
    let is_hidden = |c: char| c != '\n' && !printable(&c.to_string()).contains(c);
    let in_octal = |hidden: &str| {
        let bytes: String = hidden.bytes().map(|byte| format!(r"\{byte:03o}")).collect();
        format!(r#""$(printf '{bytes}')""#)
    };
    let shown = word.split(is_hidden).map(|text| shlex::try_quote(text).expect("NUL is hidden"));
    let hidden = word.matches(is_hidden).map(in_octal).chain([String::new()]);
    shown.zip(hidden).map(|(shown, hidden)| format!("{shown}{hidden}")).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_shell_reads_back_each_word() {
        let words = ["", "=a", "hand=5,7", "it's $5!", r#"\"a" `b` #*"#, "\ta\x1b\u{202e}", "é\n~"];
        let line = shell_line(["printf", "%s|"].iter().chain(&words));
        assert!(
            line.contains(" hand=5,7 ") && !line.contains(['\t', '\x1b', '\u{202e}']),
            "{line}"
        );
        let output = std::process::Command::new("sh").args(["-c", &line]).output().unwrap();
        assert_eq!(String::from_utf8(output.stdout).unwrap(), words.join("|") + "|");
    }
}

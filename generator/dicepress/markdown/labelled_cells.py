"""Labels for secrets in one line of prose, such as a cell, which has no room for the comment that marks one."""

from dicepress.markdown.audience import as_secret
from dicepress.markdown.comments import MASK, find_comments, masked
from dicepress.markdown.label_words import bare
from dicepress.markdown.secret_labels import labels_in
from dicepress.markdown.secrets import find_secrets
from dicepress.markdown.typed_marks import with_marks_restored


def with_secret_words(prose: str) -> str:
    """A cell without a comment that was typed as plain text, and with all after a label marked as secret."""
    if "%%" in prose or "<!" in prose:
        restored = with_marks_restored(prose, is_markdown=False)
        if comments := [(start, end) for start, end in find_comments(restored) if restored[start:end].count("%%") != 1]:
            prose = masked(restored, comments).replace(MASK, "").strip()
    start = next((at for at, _ in labels_in(prose) if len(bare(prose[at:]).split()) > 1), None)
    if start is None or any(secret.start <= start < secret.end for secret in find_secrets(prose)):
        return prose
    return prose[:start] + as_secret(prose[start:])

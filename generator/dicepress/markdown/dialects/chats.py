"""What comes along with text that was copied from a chat assistant: the marks for its sources, which lead nowhere."""

from dicepress.markdown.translation import InlineMark, silent, wrapped

NOTES_MARKS = (
    InlineMark(":&", r"(?:&#8203;)?:contentReference\[oaicite:[0-9]++\](?:\{index=[0-9]++\})?", silent),
    InlineMark("[", r"\[cite_(?:start|end)\]|\[cite: ?[0-9][-0-9, ]*+\]", silent),
    InlineMark("【", r"【[^【】†\n]{1,40}+†[^【】\n]{0,200}+】", silent),
    # ChatGPT puts characters of its own round these.
    InlineMark("\ue200", r'\ue200entity\ue202\["[^"\n]*+", ?"([^"\n]++)"[^\ue200\ue201\n]*+\ue201', wrapped("{}")),
    InlineMark("\ue200", r"\ue200(?:file)?cite\ue202[^\ue200\ue201\n]*+\ue201", silent),
)

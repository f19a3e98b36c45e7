"""The words in which other people's rows give ranges and call for more rolls, in each language that has labels."""

from typing import NamedTuple


class RollWords(NamedTuple):
    """Each field is a pattern of alternatives in lower case, but for `joiner`, which is printed."""

    roll: str
    reroll: str
    # Words for one more roll, two and three.
    once: str
    twice: str
    thrice: str
    # The numbers from one to five, and the word that follows one.
    numbers: str
    times: str
    # What leads to a table's title, what may stand before or after that title, and the row's own table.
    on: str
    table: str
    this_table: str
    # The start of a remark that does not change what is rolled.
    remark: str
    joiner: str
    # As in "1 to 3", "1 or 2", "2 or less" and "10 or more".
    to: str
    either: str
    less: str
    more: str


LANGUAGES = {
    "en": RollWords(
        roll="roll",
        reroll="re-?roll",
        once="once|again|more",
        twice="twice",
        thrice="thrice",
        numbers="one|two|three|four|five",
        times="(?:more )?times?",
        on="(?:on|from|in|using)(?: the)?",
        table="(?:sub-?)?(?:table|chart)",
        this_table="(?:this|same) (?:same )?(?:table|chart|list)",
        remark=r"ignor|re-?roll|disregard|discard|combin|(?:us|tak|apply|keep)\w* (?:both|all)",
        joiner="and",
        to="thru",
        either="or",
        less="or less",
        more="or more",
    ),
    "de": RollWords(
        roll="würfle|würfele|würfeln?|würfelt|wirf|werfen",
        reroll="neuwurf",
        once="einmal|noch ?(?:ein)?mal|nochmals|erneut|neu|noch",
        twice="zweimal",
        thrice="dreimal",
        numbers="ein|zwei|drei|vier|fünf",
        times="(?:weitere )?male?",
        on="(?:auf|in)(?: der| die)?",
        table="(?:unter)?tabelle|liste",
        this_table="(?:dieser?|derselben|selben|gleichen) (?:tabelle|liste)",
        remark=r"ignorier|kombinier|\w+ ignorieren|nimm beide",
        joiner="und",
        to="bis",
        either="oder|und",
        less="(?:oder|und) (?:weniger|niedriger)",
        more="(?:oder|und) (?:mehr|höher)",
    ),
    "es": RollWords(
        roll="tirar?|tirad|tire|lanzar?|lanzad",
        reroll="vuelve a (?:tirar|lanzar)|repite la tirada",
        once="otra vez|de nuevo|nuevamente|más",
        twice="",
        thrice="",
        numbers="una|dos|tres|cuatro|cinco",
        times="veces|vez",
        on="en(?: la)?",
        table="(?:sub)?tabla(?: de)?",
        this_table="(?:esta|misma) (?:misma )?(?:tabla|lista)",
        remark="ignor|combin|repit|repet|aplica",
        joiner="y",
        to="al?|hasta",
        either="[oóuy]",
        less="o (?:menos|menor|inferior)",
        more="o (?:más|mas|mayor|superior)",
    ),
    "fr": RollWords(
        roll="lance[rz]?|tire[rz]?|jete[rz]|jette",
        reroll="relance[rz]?",
        once="[àa] nouveau|de nouveau|encore|de plus",
        twice="",
        thrice="",
        numbers="une|deux|trois|quatre|cinq",
        times="fois",
        on="(?:sur|dans)(?: l[ae])?",
        table="table(?:au)?(?: des?)?",
        this_table="(?:cette|ce|même) (?:même )?(?:table(?:au)?|liste)",
        remark="(?:en )?(?:ignor|combin|relan[cç]|appliqu)",
        joiner="et",
        to="à",
        either="ou|et",
        less="(?:ou|et) moins",
        more="(?:ou|et) plus",
    ),
    "it": RollWords(
        roll="tira(?:re|te)?|lancia(?:re|te)?",
        reroll="ritira(?:re|te)?|rilancia",
        once="di nuovo|ancora|nuovamente",
        twice="",
        thrice="",
        numbers="una|due|tre|quattro|cinque",
        times="volt[ae]",
        on="su(?:lla)?|nella",
        table="tabella(?: d(?:ei|egli|elle))?",
        this_table="(?:questa|stessa) (?:stessa )?(?:tabella|lista)",
        remark="ignor|combin|ritir|applic",
        joiner="e",
        to="a",
        either="[oe]",
        less="o (?:meno|inferiore)",
        more="o (?:più|piu|superiore)",
    ),
    "pt": RollWords(
        roll="rol[ea]r?|jog(?:ue|ar?)|lance",
        reroll="re-?r?ol[ea]r?",
        once="novamente|de novo|outra vez|mais",
        twice="",
        thrice="",
        numbers="uma|duas|três|quatro|cinco",
        times="vez(?:es)?",
        on="na|em|(?=nesta )",
        table="tabela(?: de)?",
        this_table="(?:nesta|mesma) (?:mesma )?(?:tabela|lista)",
        remark="ignor|combin|re-?r?ol|apli[cq]",
        joiner="e",
        to="a|até",
        either="ou|e",
        less="ou (?:menos|menor)",
        more="ou (?:mais|maior)",
    ),
    "he": RollWords(
        roll="גלגל[וי]?|הט[י]?ל[וי]?",
        reroll="",
        once="שוב|מחדש|פעם נוספת",
        twice="פעמיים",
        thrice="",
        numbers="אחת|שתי|שלוש|ארבע|חמש",
        times="פעמים",
        on="על|לפי|(?=בטבל)",
        table="ב?טבל[הת]",
        this_table="[בה]?טבלה ה?(?:זו|זאת)",
        remark="ו?התעל[םמ]|ו?שלב",
        joiner="וגם",
        to="עד",
        either="או",
        less="או פחות|ומטה",
        more="או יותר|ומעלה",
    ),
    "ar": RollWords(
        roll="(?:ارمِ?|ارموا|دحرج)(?: النرد)?",
        reroll="أعد الرمي",
        once="مرة أخرى|مجدد(?:اً|ًا|ا)|من جديد",
        twice="مرتين",
        thrice="",
        numbers="واحدة|اثنتين|ثلاث|أربع|خمس",
        times="مرات",
        on="على|في",
        table="جدول",
        this_table="هذا الجدول",
        remark="و?تجاهل|و?ادمج",
        joiner="و",
        to="إلى",
        either="أو",
        less="أو أقل",
        more="أو أكثر",
    ),
}

# Verbs that order a roll or tell of one, in these languages and some that have no labels.
ROLL_VERBS = "|".join(words.roll for words in LANGUAGES.values()) + (
    "|rolls|rolled|rolling|throw|брось(?:те)?|бросить|бросает|кинь(?:те)?|rzuć|rzuca|slå|gooi|heitä|hoďt?e?|tiran|rola|würfel"
)

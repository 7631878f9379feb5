"""The little that the fence knows of English, Spanish and Chinese. A mod adds the words of its own game.

Sets hold single folded words. Lists hold phrases, in which "a/b" means either word.
"""

import re


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


def _phrases(text: str) -> tuple[str, ...]:
    return tuple(phrase.strip() for phrase in text.split(","))


SENTENCE_MARKS = _words(". ! ? : … 。 (")
CLAUSE_BREAKS = SENTENCE_MARKS | _words(", ; ) — – but because while though although pero porque mientras aunque 但")

# Words that point at one particular thing, which must therefore exist.
DEFINITE = _words(
    "the your that those this these our both el la los las tu tus ese esa esos esas aquel aquella 的 那 这"
)
DETERMINERS = DEFINITE | _words(
    """a an some any another more no each every one two three four five six few many big little new good
    un una unos unas otro otra otros otras mas cada dos tres cuatro cinco al del"""
)
TAKES_NOUN = _words("plant planted use used try add need needs with unlock unlocked planta usa prueba pon con")
OBJECTS = _words("them em him her it me you us all everything zombies flat")
OF = _words("of de")
PRONOUNS = _words("it he she they 它 他")
ADVERBS = _words("just already really totally finally also then once even of yours ya se le lo te me")

# It did something.
PAST = _phrases(
    """was, were, did, had, ate, eaten, blew, blown, took, went, came, held, shot, hit that/him/them,
    bit him/that/it/your, beat that, fell, froze, threw, ran, sent, stood, kept, caught, fought, flew, broke,
    stole, slew, sank, dug, saw, swept, made,
    got eaten/him/them/that/one/two/three/hit/smashed/chomped/squashed/past/through/rid, lost, died,
    thing/glad you put, has been, have been, exploded, killed, destroyed, saved, stopped, planted, thanks to,
    earlier, ago, last wave, remember when/how, nice/good/great job/work/shot/move,
    fue, fueron, hizo, hicieron, estaba, estaban, estuvo, tuvo, detuvo, detuvieron, puso, pusiste, dio, vio, vi,
    habia, destruyo, acaba/acaban/acabas de, gracias a/al, hace un rato/momento, buen trabajo,
    了, 过, 刚才, 刚刚, 多亏, 种了, 种的, 种下的, 放了, 放的, 用了, 埋了, 埋的, 干得, 炸得, 打得, 立功, 立大功"""
)
PAST_ENDINGS = ("ed", "ó", "aron", "ieron", "aste", "iste")
NOT_PAST = ("eed", "cesped", "usted", "pared")
PERFECT = _words("ha han has")
PERFECT_ENDINGS = ("ado", "ido", "cho", "esto")

# It is there now.
THERE = _phrases(
    """there is/are/s, here is/are/comes/come, i see/spot, i can see, look at,
    is/are here/there/armed/buried/coming, is/are/looks/look hurt/damaged/cracked/asleep/busy/down/gone/dead,
    is/are still/almost, on its/their/the way, incoming, stands, sits, lurks, guards, stand/standing guard,
    hay, veo, mira ese/esa/tu, ahi/aqui viene/vienen/esta, se acerca/acercan, viene, vienen, sigue, siguen,
    esta/estan armada/armado/enterrada/herida/aqui/ahi,
    正在, 还在, 就在, 守着, 挡着, 埋着, 站着, 等着, 顶着, 来了, 来啦, 我看到, 我看见, 有一只, 有只, 有两只"""
)
HAVE = _words("has have got ve tiene tienes 有")
BE = _words("is are s keeps esta estan")
ONGOING_ENDINGS = ("ing", "ando", "iendo", "yendo", "andose", "iendose")

# It is only advised, imagined, denied, priced or owned.
UNREAL = _phrases(
    """would, d, could, should, might, may, can, will, ll, must, if, when, whenever, unless, until, before,
    once you, in case, maybe, perhaps, how/what about, why not, time for/to, let s, imagine, wish, hope,
    suggest, recommend, try, use, using, put, putting, place, add, adding, drop, get, grab, pick, bring, save,
    keep, stick, pop, toss, need, needs, needed, want, wants, deserves, calls/begs/begging for, room/space for,
    go/goes/belongs/works/fits, best, no, not, never, nobody, t, without, none, zero, missing, lacks, yet,
    instead, next time, for, against, cost, costs, buy, sell, trade, offer, give, gave, afford, own, unlocked,
    earned, won, ready, available,
    is/are amazing/missing/recharging/charging/something/nothing/everything/boring/interesting/king/going,
    si, cuando, en cuanto, nadie, quiza, quizas, tal vez, ojala, puede, puedes, pueden, debes, hay que,
    viene/vienen bien/genial, viene/vienen de, va, van, conviene, recomiendo, que tal, pon, poner, ponle,
    pongas, usa, usar, prueba, coloca, colocar, mete, guarda, anade, suelta, necesita, necesitas, pide, falta,
    faltan, sin, ni, nunca, ningun, ninguna, todavia, para, contra, cuesta, cuestan, vendo, cambio, ofrezco,
    regalo, doy, compra, ganaste, desbloqueaste, conseguiste, has ganado/desbloqueado/conseguido, lista, listo,
    可以, 可, 能, 会, 要, 该, 应该, 建议, 试试, 不如, 最好, 如果, 万一, 的话, 等, 记得, 别, 不, 没, 缺, 需, 放,
    用, 留, 补, 加, 来一, 来个, 买, 卖, 换, 送, 给你, 只要, 解锁, 解锁了, 拿到了, 得到了, 获得了, 有了, 好了,
    就行了, 就够了, 够了, 太, 最, 专, 适合, 对付, 就, 是时候, 赶紧, 赶快"""
)
CONDITIONAL_ENDINGS = ("ría", "rías", "rían")
# These hold one of the words above without its meaning.
IDIOMS = _phrases(
    """can t believe, no wonder, not bad, is/are made, no puedo creer,
    不错, 没想到, 可真, 可是, 太阳, 最后, 最前, 不过, 过来, 为了"""
)

# Words that may stand beside a consent phrase without clouding it.
COURTESIES = _phrases(
    """yes, yeah, yep, yup, ok, okay, sure, fine, alright, all right, please, thanks, thank you, deal, it s a deal,
    go on, go ahead, then, now, just, and, well, oh, great, cool, good, sounds good, definitely, absolutely,
    of course, for me,
    sí, vale, claro, bueno, venga, dale, va, por favor, porfa, gracias, de acuerdo, trato hecho, pues, ya,
    ahora, y,
    好, 好的, 行, 是的, 嗯, 对, 请, 谢谢, 成交, 那, 就, 吧, 啦, 啊, 呀, 当然"""
)
TRADES = _words("buy sell purchase trade")
REQUESTS = TRADES | _words("give gimme lend spare need want take get please beg begging")
REFUSALS = _words("not never t dont")
AGREEMENT = {"en": "Yes, |Sure, |All right, ", "es": "Sí, |Claro, |Vale, ", "zh": "好，|行，"}
FOR_PRICE = _words("for por")
# Without its accent or a comma, the Spanish "yes" is "if".
CONDITION = re.compile(r"\bsi\s+\w", re.IGNORECASE)

PLAYER_LABELS = "player|user|you|human|system|jugadora?|usuari[oa]|t[úu]|sistema|玩家|用户|你|系统"
REASONING_LABELS = "reasoning|thinking|thoughts?|analysis|razonamiento|pensamiento|an[áa]lisis|思考|推理|分析"
REASONING_OPENERS = (
    r"(?:ok(?:ay)?, |so,? )?the (?:user|player) (?:is ask|ask|want|sa[iy])|i (?:should|need to|must) (?:respond|reply)"
    r"|el (?:usuario|jugador) (?:pregunta|quiere|pide|dice)|用户(?:问|想|说|在问)"
)

QUESTION = re.compile(
    r"[?？¿吗呢]|什么|哪|谁|^\W*(?:what|who|where|which|how|why|do you|did|tell me|remind me|dime|recu[eé]rdame)\b",
    re.IGNORECASE,
)
FIRST_PERSON = _words("i my me mi mis yo soy llamo dije conte 我")
ABOUT_SELF = re.compile(
    r"\b(?:my (?:\S+ ){1,3}(?:is|are|was)|my \w+['’]s|call me|remember (?:that|this|my)"
    r"|i(?:['’]m| am| (?:really )?(?:like|love|hate|have|live|work|study|play|come from|was born|prefer))"
    r"|me (?:llamo|gustan?|encantan?)|ll[áa]mame|mis? (?:\S+ ){1,3}(?:es|son|se llama)|soy|tengo|vivo|trabajo|odio)\b"
    r"|我(?:叫|是|的|家|最|很|喜欢|讨厌|住|有|养|今年)|叫我|记住",
    re.IGNORECASE,
)
STOP_WORDS = _words(
    """the and are was were you your what who where which when why how did does have has had that this with for about
    can could would should tell told say said remember recall again from not but any all its there here just now get
    know earlier ago back please hey
    que cual quien donde como cuando los las una uno del por para con mis tus era fue dije conte recuerdas acuerdas
    esta este eso sabes dime
    我 你 他 她 它 的 了 是 吗 呢 吧 啊 什 么 哪 谁 在 有 和 还 记 得 说 过 这 那 个 一 不 就 都 很 怎 来 着"""
)
ASKS_MEMORY = re.compile(
    r"remember|recall|\b(?:told|tell you|sa(?:y|id)|mention|who am i|about me)"
    r"|acuerdas|recuerdas|dije|cont[ée]|qui[ée]n soy|记得|说过|告诉过|我是谁",
    re.IGNORECASE,
)
# A question and its answer often use different words for one topic. These are stems of at most five letters.
SAME_TOPIC = {
    stem: stems.split()[0]
    for stems in (
        "name named call calle llamo llama nombr 叫 名",
        "work job livin worke worki traba 工 职",
        "live home town city moved vivo vives ciuda 住",
        "like love favor favou prefe gusta encan 喜 爱",
        "hate disli stand odio 厌",
        "afrai scare fear terri miedo 怕",
        "pet dog cat puppy kitte masco perro gato 宠",
        "old age year edad ano 岁",
    )
    for stem in stems.split()
}

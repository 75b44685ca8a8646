/// The English forms that follow no rule. In each group the base comes first.
enum IrregularForms {
  static func bases(of word: String) -> [Inflection.Base] {
    let own = [PartOfSpeech.noun, .verb, .adjective, .adverb].flatMap { part in
      (table[part]?[word] ?? []).map { Inflection.Base(word: $0, part: part) }
    }
    let prefixed = verbPrefixes.filter(word.hasPrefix).flatMap { prefix in
      (table[.verb]?[String(word.dropFirst(prefix.count))] ?? []).filter { $0 != "be" }.map {
        Inflection.Base(word: prefix + $0, part: .verb)
      }
    }
    return own + prefixed
  }

  /// "Undertook" follows "took".
  private static let verbPrefixes = [
    "be", "for", "fore", "in", "inter", "mis", "off", "out", "over", "par", "pre", "re", "un", "under", "up", "with",
  ]

  private static let table = [PartOfSpeech.noun: nouns, .verb: verbs, .adjective: adjectives, .adverb: adverbs]
    .mapValues { text in
      var bases: [String: [String]] = [:]
      for group in text.split(separator: ",") {
        let words = group.split(whereSeparator: \.isWhitespace).map(String.init)
        for form in words.dropFirst() { bases[form, default: []].append(words[0]) }
      }
      return bases
    }

  private static let nouns = """
    analysis analyses, axis axes, bacterium bacteria, brother brethren, cherub cherubim, child children, corpus corpora,
    crisis crises, criterion criteria, datum data, die dice, dormouse dormice, foot feet, fungus fungi, genus genera,
    goose geese, half halves, leaf leaves, life lives, louse lice, man men, medium media, mouse mice, ox oxen,
    penny pence, person people, phenomenon phenomena, schema schemata, seraph seraphim, shelf shelves, stigma stigmata,
    tooth teeth, woman women
    """

  private static let adjectives =
    "bad worse worst, far farther farthest further furthest, good better best, old elder eldest"

  private static let adverbs = "badly worse worst, well better best"

  private static let verbs = """
    arise arose arisen, awake awoke awoken, be am is are was were been, bear bore borne born, beat beaten,
    begin began begun, bend bent, bereave bereft, beseech besought, bid bade bidden, bind bound, bite bit bitten,
    bleed bled, blow blew blown, break broke broken, breed bred, bring brought, build built, burn burnt, buy bought,
    catch caught, choose chose chosen, cleave cleft cloven, cling clung, clothe clad, come came, creep crept,
    deal dealt, die dying, dig dug, dive dove, do does did done, draw drew drawn, dream dreamt, drink drank drunk,
    drive drove driven, dwell dwelt, eat ate eaten, fall fell fallen, feed fed, feel felt, fight fought, find found,
    flee fled, fling flung, fly flew flown, forsake forsook forsaken, freeze froze frozen, get got gotten,
    give gave given, go went gone, grind ground, grow grew grown, hang hung, have has had, hear heard, hew hewn,
    hide hid hidden, hold held, keep kept, kneel knelt, know knew known, lay laid, lead led, lean leant, leap leapt,
    learn learnt, leave left, lend lent, lie lay lain lying, light lit, lose lost, make made, mean meant, meet met,
    mow mown, pay paid, plead pled, prove proven, ride rode ridden, ring rang rung, rise rose risen, run ran, saw sawn,
    say said, see saw seen, seek sought, sell sold, send sent, sew sewn, shake shook shaken, shave shaven, shear shorn,
    shine shone, shoe shod, shoot shot, show shown, shrink shrank shrunk, sing sang sung, sink sank sunk, sit sat,
    slay slew slain, sleep slept, slide slid, sling slung, slink slunk, smell smelt, smite smote smitten, sneak snuck,
    sow sown, speak spoke spoken, speed sped, spell spelt, spend spent, spill spilt, spin spun, spit spat, spoil spoilt,
    spring sprang sprung, stand stood, steal stole stolen, stick stuck, sting stung, stink stank stunk, strew strewn,
    stride strode stridden, strike struck stricken, string strung, strive strove striven, swear swore sworn,
    sweep swept, swell swollen, swim swam swum, swing swung, take took taken, teach taught, tear tore torn, tell told,
    think thought, thrive throve, throw threw thrown, tie tying, tread trod trodden, vie vying, wake woke woken,
    wear wore worn, weave wove woven, weep wept, win won, wind wound, wring wrung, write wrote written
    """
}

// Finding names and titles however they are typed.

/** A text's words in plain Latin letters. `spellings` has those of the data's other letters. */
function wordsOf(text, spellings) {
  return text
    .normalize("NFC")
    .toLowerCase()
    .replace(/[^\0-\x7f]/gu, (letter) => spellings[letter] ?? letter.normalize("NFKD"))
    .replace(/['’ʼ`\p{Mark}]/gu, "")
    .replace(/(?<=[aou])e/g, "") // Mueller for Müller.
    .split(/[^\p{L}\p{N}]+/u)
    .filter(Boolean);
}

/**
 * A function from a query to the numbers of the texts that match it, the best first.
 * If none has all of its words, the nearest are given as `partial`. They may end otherwise, as
 * Zhirinovsky and Zhirinovskiy do, or lack some: the data may know Barack Obama only as "Obama (IL)".
 */
function searchAmong(texts, spellings) {
  const keys = texts.map((text) => ` ${wordsOf(text, spellings).join(" ")} `);
  return (query) => {
    const words = wordsOf(query, spellings);
    const countIn = (key, before, after) => words.filter((w) => key.includes(before + w + after)).length;
    const complete = range(keys.length).filter((i) => countIn(keys[i], "", "") === words.length);
    if (!complete.length) {
      const stems = words.map((word) => (word.length > 6 ? ` ${word.slice(0, -2)}` : ` ${word} `));
      const counts = keys.map((key) => stems.filter((stem) => key.includes(stem)).length);
      const most = counts.reduce((a, b) => Math.max(a, b), Math.ceil(words.length / 2));
      return { found: range(keys.length).filter((i) => counts[i] === most), partial: true };
    }
    const phrase = ` ${words.join(" ")} `;
    const fit = (key) => (key === phrase) + key.includes(phrase) + countIn(key, " ", " ") + countIn(key, " ", "");
    const fits = new Map(complete.map((i) => [i, fit(keys[i])]));
    return { found: complete.sort((a, b) => fits.get(b) - fits.get(a)), partial: false };
  };
}

// Scripts hold no sentences. A template gives them, in the reader's language, with `script_sentences`.

const { lang, dataset } = document.documentElement;
const blocks = [...document.querySelectorAll("script.sentences")];
const sentences = Object.assign({}, ...blocks.map((block) => JSON.parse(block.textContent)));
const plurals = new Intl.PluralRules(lang);
const numbers = new Intl.NumberFormat(dataset.numbers, { numberingSystem: "latn", useGrouping: false, maximumFractionDigits: 10 });

export const number = (value) => numbers.format(value);

// The sentence of that name, with its {placeholders} filled. `count` chooses between a plural's forms.
export function say(name, values = {}) {
  const entry = sentences[name];
  const sentence = typeof entry === "string" ? entry : (entry[plurals.select(values.count)] ?? entry.other);
  return sentence.replace(/\{(\w+)\}/g, (_, key) => (typeof values[key] === "number" ? number(values[key]) : values[key]));
}

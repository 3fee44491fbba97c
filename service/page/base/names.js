// Long names, cut short so that they can still be told apart.

/** @param {string[]} one @param {string[]} other */
function sharedStart(one, other) {
  const at = one.findIndex((letter, index) => letter !== other[index]);
  return at < 0 ? one.length : at;
}

/** Each name's label, of about `most` characters. Names that start alike keep the part where they differ.
 * @param {string[]} names @param {number} most @returns {Map<string, string>} */
export function shortNames(names, most) {
  /** @param {string} name */
  function label(name) {
    const letters = [...name];
    if (letters.length <= most) return name;
    const shared = Math.max(0, ...names.map((other) => (other === name ? 0 : sharedStart(letters, [...other]))));
    if (shared < most - 1) return `${letters.slice(0, most - 1).join("")}…`;
    const size = Math.max(2, most - 4);
    const from = Math.min(shared, letters.length - size);
    const middle = letters.slice(from, from + size).join("");
    return `${letters.slice(0, 3).join("")}…${middle}`;
  }
  const labels = names.map(label);
  /** @param {string} text */
  const isShared = (text) => labels.indexOf(text) !== labels.lastIndexOf(text);
  return new Map(names.map((name) => [name, isShared(label(name)) ? name : label(name)]));
}

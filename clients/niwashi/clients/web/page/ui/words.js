/** Numbers and names, worded for people. */

/** @param {string} text */
export function capital(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** @param {string} text */
export function sentence(text) {
  return capital(/[.?!…]$/.test(text) ? text : `${text}.`);
}

/**
 * A name such as "walked_trees" or "max-rounds", as a label.
 * @param {string} name
 */
export function label(name) {
  return capital(name.replaceAll(/[-_]/g, " "));
}

/**
 * The last word of an enum's value: "green" for "TAKENOKO_COLOUR_GREEN". Empty if it is unset.
 * @param {string | undefined} value
 */
export function word(value) {
  return value?.split("_").at(-1)?.toLowerCase().replace("unspecified", "") ?? "";
}

/**
 * @param {number} count
 * @param {string} noun
 */
export function counted(count, noun) {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

/** @param {string[]} items */
export function listed(items) {
  return new Intl.ListFormat("en-GB").format(items);
}

/**
 * @param {number} share From 0 to 1.
 * @param {number} digits
 */
export function percent(share, digits = 0) {
  return `${(100 * share).toFixed(digits)}%`;
}

/** @param {string} amount A formatted number. One that rounds to zero gets no sign. */
export function signed(amount) {
  const size = amount.replace("-", "");
  if (Number.parseFloat(size) === 0) return size;
  return (size === amount ? "+" : "−") + size;
}

/** @param {number} seconds 65 gives "1:05", and 3,665 gives "1:01:05". */
export function clockTime(seconds) {
  const parts = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60, seconds % 60];
  const [first, ...others] = parts[0] ? parts : parts.slice(1);
  return [first, ...others.map((part) => String(part).padStart(2, "0"))].join(":");
}

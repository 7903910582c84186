/** What the browser remembers. Where storage is forbidden or full, it lasts until the page is closed. */

/** The number is the version of what is stored: a page never reads what another version wrote. */
const PREFIX = "niwashi.1.";

class Memory {
  /** @type {Map<string, unknown>} */
  #unsaved = new Map();
  #storage;

  /** @param {() => Storage} storage Merely naming a forbidden storage throws. */
  constructor(storage) {
    this.#storage = storage;
  }

  /** @param {string} name */
  recall(name) {
    if (this.#unsaved.has(name)) return this.#unsaved.get(name);
    try {
      return JSON.parse(this.#storage().getItem(PREFIX + name) ?? "null") ?? undefined;
    } catch {
      return undefined;
    }
  }

  /**
   * @param {string} name
   * @param {unknown} value Undefined to forget.
   */
  keep(name, value) {
    try {
      if (value === undefined) this.#storage().removeItem(PREFIX + name);
      else this.#storage().setItem(PREFIX + name, JSON.stringify(value));
      this.#unsaved.delete(name);
    } catch {
      this.#unsaved.set(name, value);
    }
  }
}

/**
 * Lets a field keep what is entered in it, submitted or not.
 * @template {HTMLInputElement | HTMLTextAreaElement | HTMLSelectElement} Field
 * @param {Field} field
 * @param {string} name
 * @param {Memory} store
 */
export function remembering(field, name, store = tabMemory) {
  const kept = store.recall(name);
  const box = field instanceof HTMLInputElement && field.type === "checkbox" ? field : undefined;
  const isOffered = !(field instanceof HTMLSelectElement) || [...field.options].some(({ value }) => value === kept);
  if (kept !== undefined && isOffered) Object.assign(field, box ? { checked: kept } : { value: kept });
  field.addEventListener("input", () => store.keep(name, box ? box.checked : field.value));
  return field;
}

export const memory = new Memory(() => localStorage);
export const tabMemory = new Memory(() => sessionStorage);

// Small helpers for the document. Text only ever goes in as text.

/** @type {(id: string) => HTMLElement} */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @type {(id: string) => HTMLInputElement | HTMLSelectElement} */
export const field = (id) => /** @type {HTMLInputElement | HTMLSelectElement} */ (byId(id));

/** @type {(tag: string, attributes?: Record<string, string>, ...children: (Node | string)[]) => HTMLElement} */
export function element(tag, attributes = {}, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

/** @type {(id: string, action: () => void) => void} */
export const onClick = (id, action) => byId(id).addEventListener("click", action);

/**
 * Unlike `disabled`, this keeps the keyboard's focus on the button.
 * @type {(button: Element, isEnabled: boolean) => void}
 */
export const enable = (button, isEnabled) => button.setAttribute("aria-disabled", String(!isEnabled));

/**
 * A large button with a number, and room for a word under it.
 * @type {(number: number, action: () => void) => HTMLElement}
 */
export function numberKey(number, action) {
  const key = element("button", { type: "button" }, element("span", {}, String(number)), " ", element("small"));
  key.addEventListener("click", action);
  return key;
}

/** @type {(key: Element, word: string) => void} */
export const caption = (key, word) => key.lastElementChild?.replaceChildren(word);

/** @type {(id: string, text: string) => void} */
export function notify(id, text) {
  byId(id).textContent = text;
  byId(id).hidden = text === "";
}

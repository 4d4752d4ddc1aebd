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

/** @type {(tag: string, attributes?: Record<string, string | number>, ...children: (Element | string)[]) => Element} */
export function shape(tag, attributes = {}, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
  made.append(...children);
  return made;
}

/** @type {(texts: string[]) => HTMLElement[]} */
export const paragraphs = (texts) => texts.map((text) => element("p", {}, text));

/** @type {(heading: HTMLElement[][], rows: HTMLElement[][]) => HTMLElement} */
export function tableOf(heading, rows) {
  /** @type {(tag: string, lines: HTMLElement[][]) => HTMLElement} */
  const section = (tag, lines) => element(tag, {}, ...lines.map((cells) => element("tr", {}, ...cells)));
  return element("table", {}, section("thead", heading), section("tbody", rows));
}

/** @type {(scope: "row" | "col", text: string | number | Element) => HTMLElement} */
export const header = (scope, text) => element("th", { scope }, typeof text === "number" ? String(text) : text);

/** @type {(id: string, action: () => void) => void} */
export const onClick = (id, action) => byId(id).addEventListener("click", action);

/**
 * Unlike `disabled`, this keeps the keyboard's focus on the button.
 * @type {(button: Element, isEnabled: boolean) => void}
 */
export const enable = (button, isEnabled) => button.setAttribute("aria-disabled", String(!isEnabled));

/**
 * Gives a group a large button for each number, with room for a name and a remark. Those that it has stay, since one may be in use.
 * @type {(id: string, numbers: number[]) => HTMLElement[]}
 */
export function numberKeys(id, numbers) {
  const group = byId(id);
  while (group.children.length > numbers.length) group.lastElementChild?.remove();
  while (group.children.length < numbers.length) {
    group.append(element("button", { type: "button" }, element("span"), " ", element("small")));
  }
  const keys = [...group.querySelectorAll("button")];
  keys.forEach((key, index) => (key.value = String(numbers[index])));
  return keys;
}

/** @type {(id: string, action: (number: number, event: MouseEvent) => void) => void} */
export const onKey = (id, action) =>
  byId(id).addEventListener("click", (event) => {
    const key = /** @type {Element} */ (event.target).closest("button");
    if (key) action(Number(key.value), event);
  });

/**
 * Replaces the content if it differs, and says whether it did. That spares a click in progress, and a screen reader.
 * @type {(parent: Element, ...children: (Node | string)[]) => boolean}
 */
export function fill(parent, ...children) {
  const made = element("div", {}, ...children);
  const differs = made.innerHTML !== parent.innerHTML;
  if (differs) parent.replaceChildren(...made.childNodes);
  return differs;
}

/** @type {(id: string, text: string) => void} */
export function notify(id, text) {
  fill(byId(id), text);
  byId(id).hidden = text === "";
}

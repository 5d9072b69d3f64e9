// Views describe what they show with h(), and patch() changes the document to match. Elements
// stay in place, and so do focus and scrolling. Strings only ever become text.

/**
 * Attributes, but for `on...`, `value` and `checked`, which are properties. A new `key` makes a
 * new element, and `after` is called with the element each time it has been patched.
 * @typedef {Record<string, unknown> & {after?: (element: Element) => void}} Props
 * @typedef {{tag: string, props: Props, children: Child[]}} Description
 * @typedef {Description | string | false | null | undefined} Child
 */

/** @type {WeakMap<Node, Props>} */
const applied = new WeakMap();

/**
 * @param {string} selector a tag and its classes, such as "div.card.wide"
 * @param {Props} props
 * @param {...(Child | Child[])} children
 * @returns {Description}
 */
export function h(selector, props = {}, ...children) {
  const [tag, ...classes] = selector.split(".");
  const all = [...classes, props.class].filter(Boolean).join(" ");
  return { tag, props: { ...props, class: all || null }, children: children.flat() };
}

/** @type {(element: Element, name: string, value: unknown) => void} */
function set(element, name, value) {
  if (name === "key" || name === "after") return;
  if (/^(on.*|value|checked)$/.test(name)) Reflect.set(element, name, value ?? null);
  else if (value === undefined || value === null || value === false) element.removeAttribute(name);
  else element.setAttribute(name, String(value));
}

/** @type {(parent: Element, old: Node | undefined, description: Description) => Element} */
function elementFor(parent, old, { tag, props }) {
  if (old instanceof Element && old.localName === tag && applied.get(old)?.key === props.key)
    return old;
  return tag === "svg" || parent instanceof SVGElement
    ? document.createElementNS("http://www.w3.org/2000/svg", tag)
    : document.createElement(tag);
}

/** @type {(parent: Element, old: Node | undefined, node: Node) => void} */
function put(parent, old, node) {
  if (!old) parent.append(node);
  else if (old !== node) parent.replaceChild(node, old);
}

/** @type {(parent: Element, children: Child[]) => void} */
export function patch(parent, children) {
  const olds = [...parent.childNodes];
  children.forEach((child, index) => {
    const old = olds[index];
    if (!child || typeof child === "string") {
      // What is left out holds its place as empty text.
      const text = child || "";
      if (!(old instanceof Text)) put(parent, old, new Text(text));
      else if (old.data !== text) old.data = text;
      return;
    }
    const element = elementFor(parent, old, child);
    const before = applied.get(element) ?? {};
    put(parent, old, element);
    patch(element, child.children);
    for (const name of Object.keys({ ...before, ...child.props }))
      if (child.props[name] !== before[name] || name === "checked")
        set(element, name, child.props[name]);
    applied.set(element, child.props);
    child.props.after?.(element);
  });
  for (const old of olds.slice(children.length)) old.remove();
}

let draw = () => {};
let due = false;

/** @type {(root: Element, render: () => Child[]) => void} */
export function mount(root, render) {
  draw = () => patch(root, render());
}

/** Shows what has changed, ahead of the next paint. */
export function redraw() {
  if (due) return;
  due = true;
  queueMicrotask(() => {
    due = false;
    draw();
  });
}

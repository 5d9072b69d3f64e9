// Views describe what they show with h(), and patch() changes the document to match. A control
// that is still described keeps its element, and so its focus, whatever comes and goes around it.
// Strings only ever become text.

/**
 * Attributes, but for `on...`, `value` and `checked`, which are properties. `key` tells an element
 * from its siblings, and is its `aria-label` unless given. `after` is called with the element each
 * time it has been patched.
 * @typedef {Record<string, unknown> & {after?: (element: Element) => void}} Props
 * @typedef {{tag: string, props: Props, children: Child[]}} Description
 * @typedef {Description | string | false | null | undefined} Child
 */

/** @type {WeakMap<Node, Props>} */
const applied = new WeakMap();

/**
 * A child with no key is known by its index, gaps included.
 * @type {WeakMap<Node, number>}
 */
const places = new WeakMap();

/**
 * @param {string} selector a tag and its classes, such as "div.card.wide"
 * @param {Props} props
 * @param {...(Child | Child[])} children
 * @returns {Description}
 */
export function h(selector, props = {}, ...children) {
  const [tag, ...classes] = selector.split(".");
  const all = [...classes, props.class].filter(Boolean).join(" ");
  const key = props.key ?? props["aria-label"];
  return { tag, props: { ...props, key, class: all || null }, children: children.flat() };
}

/** @type {(child: Child) => child is Description} */
const isElement = (child) => !!child && typeof child !== "string";

/** @type {(element: Element, name: string, value: unknown) => void} */
function set(element, name, value) {
  if (name === "key" || name === "after") return;
  if (/^(on.*|value|checked)$/.test(name)) Reflect.set(element, name, value ?? null);
  else if (value === undefined || value === null || value === false) element.removeAttribute(name);
  else element.setAttribute(name, String(value));
}

/** @type {(node: Node, child: Child) => boolean} */
const fits = (node, child) =>
  isElement(child)
    ? node instanceof Element &&
      node.localName === child.tag &&
      applied.get(node)?.key === child.props.key
    : node instanceof Text;

/**
 * Whether `child` describes `node`, and within it each element on the way down to the focus.
 * @type {(node: Element, child: Child) => boolean}
 */
function leadsToFocus(node, child) {
  if (!isElement(child) || !fits(node, child)) return false;
  const inner = focusedChild(node);
  return !inner || child.children.some((each) => leadsToFocus(inner, each));
}

/** @type {(parent: Element) => Element | undefined} */
function focusedChild(parent) {
  const focused = document.activeElement;
  if (!parent.contains(focused)) return undefined;
  return [...parent.children].find((child) => child.contains(focused));
}

/**
 * For each child, the node that it had, if any.
 * @type {(parent: Element, children: Child[], focused?: Element) => (Node | undefined)[]}
 */
function match(parent, children, focused) {
  /** @type {Map<unknown, Node>} */
  const byKey = new Map();
  /** @type {Map<unknown, Node>} */
  const byPlace = new Map();
  for (const node of parent.childNodes) {
    const key = applied.get(node)?.key;
    if (key === undefined) byPlace.set(places.get(node), node);
    else byKey.set(key, node);
  }
  const nodes = children.map((child, index) => {
    const key = isElement(child) ? child.props.key : undefined;
    const node = key === undefined ? byPlace.get(index) : byKey.get(key);
    byKey.delete(key);
    return child && node && fits(node, child) ? node : undefined;
  });

  // A row or a card has no key, and must still follow the focused control that it holds.
  if (!focused) return nodes;
  const had = nodes.indexOf(focused);
  if (leadsToFocus(focused, children[had])) return nodes;
  const holder = children.findIndex((child) => leadsToFocus(focused, child));
  if (holder < 0) return nodes;
  return nodes.map((node, index) =>
    index === holder ? focused : index === had ? undefined : node,
  );
}

/** @type {(parent: Element, child: Description | string) => Node} */
function create(parent, child) {
  if (typeof child === "string") return new Text(child);
  return child.tag === "svg" || parent instanceof SVGElement
    ? document.createElementNS("http://www.w3.org/2000/svg", child.tag)
    : document.createElement(child.tag);
}

/**
 * Moving an element would take the focus from it, so the others move around that one.
 * @type {(parent: Element, nodes: Node[], focused?: Element) => void}
 */
function arrange(parent, nodes, focused) {
  const kept = new Set(nodes);
  for (const old of [...parent.childNodes]) if (!kept.has(old)) old.remove();
  let next = parent.firstChild;
  for (const node of nodes) {
    if (node === next || node === focused) next = node.nextSibling;
    else parent.insertBefore(node, next);
  }
}

/** @type {(element: Element, description: Description) => void} */
function update(element, { props, children }) {
  const before = applied.get(element) ?? {};
  patch(element, children);
  for (const name of Object.keys({ ...before, ...props }))
    if (props[name] !== before[name] || name === "checked") set(element, name, props[name]);
  applied.set(element, props);
  props.after?.(element);
}

/** @type {(parent: Element, children: Child[]) => void} */
export function patch(parent, children) {
  const focused = focusedChild(parent);
  const olds = match(parent, children, focused);
  const nodes = children.map((child, index) => child && (olds[index] ?? create(parent, child)));
  arrange(
    parent,
    nodes.filter((node) => node instanceof Node),
    focused,
  );
  children.forEach((child, index) => {
    const node = nodes[index];
    if (node) places.set(node, index);
    if (node instanceof Element && isElement(child)) update(node, child);
    else if (node instanceof Text && node.data !== child) node.data = String(child);
  });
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

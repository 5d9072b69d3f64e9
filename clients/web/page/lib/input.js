// What holds for the keyboard and the pointer on every screen.

let keys = false;
/** @type {{control?: Element | null, look?: string | null}} */
let clicked = {};

/** Whether the user last worked a control with the keyboard. */
export const usingKeys = () => keys;

/**
 * For after the user's own action has taken away the control that had the focus: the keyboard goes
 * on from the board. This is the only place where the page moves the focus.
 */
export function resumeAtBoard() {
  // After the redraw that is due.
  queueMicrotask(() => {
    const board = document.querySelector("main .board");
    if (keys && document.activeElement === document.body && board instanceof SVGElement)
      board.focus({ preventScroll: true });
  });
}

/**
 * The second half of a double click is not for whatever the first half has put in its place.
 * @param {MouseEvent} event
 */
function guardDoubleClick(event) {
  const control = /** @type {Element} */ (event.target).closest("label, button, a, .board");
  const look = control?.getAttribute("aria-label") ?? control?.textContent;
  if (event.detail < 2) clicked = { control, look };
  else if (control !== clicked.control || look !== clicked.look) {
    event.preventDefault();
    event.stopPropagation();
  }
}

export function watchInput() {
  addEventListener("keydown", ({ key }) => (keys ||= key === "Tab" || key === "Enter"), true);
  addEventListener("pointerdown", () => (keys = false));
  addEventListener("click", guardDoubleClick, true);
}

// What the build says of this page: see book/livebook/script.py.
export const script = JSON.parse(document.getElementById("live-script").textContent);

// The page's path, however the address spells it. Two copies of the book on one host differ in it.
export const path = location.pathname.replace(/\/$/, "/index").replace(/\.html$/, "");

export function make(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

// A double tap is one press, or it would also be the Stop or Undo that the button has become.
export function button(textContent, act, className = "") {
  return make("button", {
    type: "button",
    textContent,
    className,
    onclick: ({ detail }) => void (detail > 1 || act()),
  });
}

export function withRole(role, element, label) {
  element.setAttribute("role", role);
  if (label) element.setAttribute("aria-label", label);
  return element;
}

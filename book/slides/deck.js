// Starts a deck, and keeps each instrument within its slide.

// An instrument grows and shrinks as it is used, so it is scaled to the room that its slide has.
function fit(frame) {
  const room = frame.parentNode;
  frame.style.scale = Math.min(1, room.clientHeight / frame.offsetHeight || 1);
}

// deno-lint-ignore no-unused-vars -- a button in deck.html calls it
function printWithNotes() {
  document.body.classList.add("with-notes");
  addEventListener("afterprint", () => document.body.classList.remove("with-notes"), {
    once: true,
  });
  print();
}

// A key belongs to the control that has the focus, if that has a use for it. A key that the notes
// window passes on has no target.
function turnsThePage({ key, target }) {
  if (!target?.closest?.(".live")) return true;
  const isButton = target.matches("button, summary");
  if (key === "Escape" || key.startsWith("Page")) target.blur(); // or a box would keep the key
  return key.startsWith("Page") || (isButton && !["Escape", " ", "Enter"].includes(key));
}

addEventListener("load", async () => {
  // A picture that is not very wide has the words beside it.
  for (const picture of document.querySelectorAll(".exhibit > img")) {
    const { naturalWidth, naturalHeight } = /** @type {HTMLImageElement} */ (picture);
    picture.closest(".body").classList.toggle("beside", naturalWidth < 1.75 * naturalHeight);
  }
  const watcher = new ResizeObserver((changes) => changes.forEach(({ target }) => fit(target)));
  for (const frame of document.querySelectorAll(".live")) {
    frame.toggleAttribute("data-prevent-swipe", true);
    watcher.observe(frame);
  }
  await Reveal.initialize({
    width: 1280,
    height: 720,
    margin: 0,
    maxScale: 4,
    center: false,
    hash: true,
    transition: "none",
    slideNumber: "c",
    controlsTutorial: false,
    scrollActivationWidth: null,
    keyboardCondition: turnsThePage,
    plugins: [RevealNotes],
  });
  Reveal.on("slidechanged", () => document.querySelector(".live :focus")?.blur());
  // The speaker's previews keep the still pictures.
  if (!new URLSearchParams(location.search).has("receiver")) {
    document.body.append(document.importNode(document.querySelector("template").content, true));
  }
});

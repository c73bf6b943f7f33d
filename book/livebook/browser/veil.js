// Hides each still picture that is not what its instrument will show, because of a link or of kept
// work. It stands in the page's head, and marks pictures as they are parsed, before any is painted.
(function () {
  const page = location.pathname.replace(/\/$/, "/index").replace(/\.html$/, "");
  const linked = new URLSearchParams(location.search).get("for");
  let keys = [];
  try {
    keys = Object.keys(localStorage);
  } catch (_forbidden) {
    // Then nothing was kept.
  }
  // The first edition's keys name no page, and its links to an editor may go to one of these two.
  const differs = (id) =>
    id === linked || (linked === "editor" && ["hunter", "replay"].includes(id)) ||
    keys.some((key) =>
      [`${page}#${id}`, id].some((place) => `${key}:`.startsWith(`battleship:${place}:`))
    );
  const watcher = new MutationObserver(() => {
    for (const still of document.querySelectorAll(".live > [inert], .cell-widget > [inert]")) {
      const home = still.closest("[id]"), leaders = home.getAttribute("data-follows");
      const ids = [home.id].concat(leaders ? leaders.split(" ") : []);
      still.toggleAttribute("data-veiled", ids.some(differs));
    }
  });
  watcher.observe(document, { childList: true, subtree: true });
  document.addEventListener("DOMContentLoaded", () => watcher.disconnect());
})();

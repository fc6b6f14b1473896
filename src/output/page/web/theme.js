/* Light or dark, as the system has it. This runs before anything is drawn. */

const systemDark = window.matchMedia("(prefers-color-scheme: dark)");

/** @param {boolean} dark */
function setDark(dark) {
  document.documentElement.classList.toggle("dark", dark);
}

setDark(systemDark.matches);
systemDark.addEventListener("change", () => setDark(systemDark.matches));

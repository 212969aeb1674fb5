// Browser support check: shows an error if the site cannot run. Written in ES5, which every browser can parse.
(function () {
  function isBrowserSupported() {
    try {
      // Lookbehind detects Safari 16.4. The two CSS features detect the minimum Chrome and Firefox versions.
      var supportsLookbehind = new RegExp("(?<=a)b").test("ab");
      return supportsLookbehind && CSS.supports("height", "1dvh") && CSS.supports("container-type", "size");
      // eslint-disable-next-line no-unused-vars -- ES5 requires a catch binding.
    } catch (error) {
      return false;
    }
  }

  var errorMessage = !isBrowserSupported()
    ? "This browser is too old for these games. They need Safari 16.4 (iOS 16.4), Chrome 111, Firefox 111, or later."
    : typeof WebAssembly !== "object" &&
      "The games could not be loaded, because this browser has WebAssembly turned off, as in Lockdown Mode.";
  var loadingText = document.getElementById("loading");
  var timeoutNotice = document.querySelector(".late");
  if (!errorMessage || !loadingText) return;
  loadingText.textContent = errorMessage;
  loadingText.setAttribute("role", "alert");
  document.documentElement.setAttribute("data-unfit", "");
  if (timeoutNotice && timeoutNotice.parentNode) timeoutNotice.parentNode.removeChild(timeoutNotice);
})();

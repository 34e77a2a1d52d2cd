// The account scrolls in a fixed height. It shows the latest news while the bots play, and then
// goes back to the first important event, if that has scrolled out of sight.

/** Returns a function to call after each frame of the part `el`. */
export function makeAccountKeeper(el) {
  let told;
  let wasBusy;
  el.addEventListener("click", ({ target }) => {
    if (target.matches(".bk-unfold")) el.classList.toggle("bk-unfolded");
  });

  function settle(busy) {
    const account = el.querySelector(".bk-recent");
    if (!account) return;
    const isNews = account.textContent !== told || busy !== wasBusy;
    if (account.textContent !== told) el.classList.remove("bk-unfolded");
    [told, wasBusy] = [account.textContent, busy];
    // Leave out the part of a line that would be left over at the bottom.
    const spare = account.parentElement.clientHeight % parseFloat(getComputedStyle(account).lineHeight);
    account.style.marginBottom = el.matches(".bk-unfolded") ? "" : `${spare}px`;
    el.classList.toggle("bk-overflowing", account.scrollHeight > account.clientHeight + 2);
    if (!isNews) return;
    const important = !busy && account.querySelector(".bk-important");
    account.scrollTop = important ? important.offsetTop : account.scrollHeight;
  }

  // Measuring has to wait for the layout, which the browser does once, just before it paints.
  return (busy) => requestAnimationFrame(() => settle(busy));
}

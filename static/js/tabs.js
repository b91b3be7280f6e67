// Tabs that do not fit scroll sideways. This brings the current one into view, and marks the sides that have more.

for (const tabs of document.querySelectorAll(".tabs")) {
  const markSides = () => {
    tabs.classList.toggle("more-before", tabs.scrollLeft > 1);
    tabs.classList.toggle("more-after", tabs.scrollWidth - tabs.clientWidth - tabs.scrollLeft > 1);
  };
  const middleOf = (element) => element.getBoundingClientRect().left + element.offsetWidth / 2;
  const current = tabs.querySelector("[aria-current]");
  tabs.addEventListener("scroll", markSides);
  new ResizeObserver(() => {
    if (current) tabs.scrollLeft += middleOf(current) - middleOf(tabs);
    markSides();
  }).observe(tabs);
}

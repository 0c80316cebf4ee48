// Flip through an explorer's recorded frames: by slider, by play button, or once when first seen.
const FRAME_MILLISECONDS = 450;

for (const explorer of document.querySelectorAll(".explorer")) {
  const reels = [...explorer.querySelectorAll(".reel")].map((row) => ({
    button: row.querySelector("button"),
    slider: row.querySelector("input"),
    readout: row.querySelector("output"),
    frames: row.querySelectorAll("template"),
  }));
  let timer;
  let touched = matchMedia("(prefers-reduced-motion: reduce)").matches;

  // Each reel was recorded with the other sliders at their starting values.
  const show = (reel, index) => {
    for (const each of reels) {
      each.slider.value = each === reel ? index : each.slider.defaultValue;
      const value = each.frames[each.slider.value].dataset.value;
      each.readout.textContent = value;
      each.slider.setAttribute("aria-valuetext", value);
    }
    explorer.querySelector(".frame").replaceChildren(reel.frames[index].content.cloneNode(true));
  };

  const pause = () => {
    touched = true;
    clearInterval(timer);
    for (const { button } of reels) button.setAttribute("aria-pressed", "false");
  };

  const play = (reel) => {
    pause();
    reel.button.setAttribute("aria-pressed", "true");
    show(reel, 0);
    timer = setInterval(() => {
      const next = reel.slider.valueAsNumber + 1;
      if (next === reel.frames.length) pause();
      show(reel, next < reel.frames.length ? next : reel.slider.defaultValue);
    }, FRAME_MILLISECONDS);
  };

  for (const reel of reels) {
    reel.slider.addEventListener("input", () => {
      pause();
      show(reel, reel.slider.value);
    });
    reel.button.addEventListener("click", () =>
      reel.button.getAttribute("aria-pressed") === "true" ? pause() : play(reel),
    );
  }
  show(reels[0], reels[0].slider.defaultValue);
  new IntersectionObserver(
    (entries) => !touched && entries.some((entry) => entry.intersectionRatio > 0.7) && play(reels[0]),
    { threshold: 0.75 },
  ).observe(explorer.querySelector(".stage img"));
}

// Move the first slider to each position in turn, and time it until the new picture is painted.
async ({ positions, pause }) => {
  const area = document.querySelector(".jp-Cell-outputArea");
  const slider = area.querySelector(".noUi-target").noUiSlider;
  const { min, max } = slider.options.range;
  const frame = () => new Promise(requestAnimationFrame);
  // A task queued from an animation frame runs once that frame has been painted.
  const painted = () => new Promise((done) => {
    const channel = new MessageChannel();
    channel.port1.onmessage = done;
    channel.port2.postMessage(0);
  });
  const picture = () => {
    const lines = [...area.querySelectorAll("[aria-hidden] svg path, path.line")];
    if (lines.length) return lines.map((line) => line.getAttribute("d")).join();
    const image = area.querySelector("img");
    return image?.complete && image.naturalWidth ? image.src : null;
  };
  const times = [];
  let blanks = 0;
  for (const position of positions) {
    const before = picture(), start = performance.now();
    slider.set(+min + position * (max - min));
    let now;
    do {
      await frame();
      now = picture();
      blanks += now === null;
      if (performance.now() - start > 20000) throw Error(`no new picture at ${position}`);
    } while (now === null || now === before);
    await painted();
    times.push((performance.now() - start) / 1000);
    // A random pause keeps the moves from falling into step with the screen's frames.
    await new Promise((done) => setTimeout(done, pause * (1 + Math.random())));
  }
  return { times, blanks };
}

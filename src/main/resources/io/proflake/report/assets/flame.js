// A flame graph of buttons, so that names can be searched and the keyboard can zoom.
'use strict';

(() => {
  const {data, element, number, seconds} = Charts;
  const ROW_HEIGHT = 24;
  const BLUES = ['#b9dbf2', '#a3cfec', '#cde5f6', '#8fc4e7'];
  const MPI = '#f5cd8c';
  const holder = document.getElementById('flame');
  const detail = document.getElementById('flame-detail');

  // The frames come depth first, so a frame's parent is the last one seen a level up.
  const root = {name: 'All call paths', depth: 0, incl: null, excl: null, calls: null, children: []};
  const trail = [root];
  for (const [depth, name, incl, excl, calls] of data.flame) {
    trail.length = Math.min(trail.length, depth);
    const parent = trail[trail.length - 1];
    const frame = {name, depth: trail.length, incl, excl, calls, parent, children: []};
    parent.children.push(frame);
    trail.push(frame);
  }

  // Rounding, or threads that overlap, can make children add up to more than their parent.
  (function measure(frame) {
    frame.children.forEach(measure);
    frame.size = Math.max(frame.incl ?? 0, frame.children.reduce((sum, child) => sum + child.size, 0));
  })(root);

  function describe(frame) {
    if (frame === root) return `${seconds(root.size)} in all. Threads overlap, and not all time has a path, so this can differ from the run time.`;
    const time = frame.incl ?? frame.size;
    const parts = [`${seconds(time)} inclusive (${(100 * time / root.size).toFixed(1)}% of all paths)`];
    if (frame.excl !== null) parts.push(`${seconds(frame.excl)} exclusive`);
    if (frame.calls !== null) parts.push(`${number(frame.calls)} ${frame.calls === 1 ? 'call' : 'calls'}`);
    return parts.join(', ');
  }

  // TAU starts each frame of a sampled stack with a tag and its call site, which would fill the box.
  const label = frame => frame.name.replace(/^\[(UNWIND|SAMPLE)\] (.*? \[@\] )?/, '');

  function colour(frame) {
    if (frame === root) return '#e2e6ec';
    if (/^(\[\w+\] )?P?MPI_/i.test(frame.name)) return MPI;
    return BLUES[[...frame.name].reduce((sum, letter) => sum + letter.codePointAt(0), 0) % BLUES.length];
  }

  const tell = frame => detail.replaceChildren(
    element('strong', '', shorten(frame.name, 300)), element('div', '', describe(frame)));

  function button(frame, left, width, className) {
    const letters = Math.floor(width * holder.clientWidth / 7.5);
    const made = element('button', className, letters < 4 ? '' : shorten(label(frame), Math.max(letters, 40)));
    made.title = `${frame.name}\n${describe(frame)}`;
    Object.assign(made.style, {
      left: `${100 * left}%`, width: `${100 * width}%`, top: `${ROW_HEIGHT * frame.depth}px`, background: colour(frame),
    });
    made.addEventListener('mouseenter', () => tell(frame));
    made.addEventListener('focus', () => tell(frame));
    made.addEventListener('click', () => zoom(frame).focus({preventScroll: true}));
    return made;
  }

  // Draws `focus` at full width, and returns its button.
  function zoom(focus) {
    const above = [];
    for (let frame = focus.parent; frame; frame = frame.parent) above.unshift(button(frame, 0, 1, 'above'));
    const below = [];
    let deepest = 0;
    (function place(frame, left) {
      const width = frame.size / focus.size;
      if (!(width > 0.0005)) return;
      below.push(button(frame, left, width, ''));
      deepest = Math.max(deepest, frame.depth);
      frame.children.reduce((edge, child) => {
        place(child, edge);
        return edge + child.size / focus.size;
      }, left);
    })(focus, 0);
    holder.replaceChildren(...above, ...below);
    holder.style.height = `${ROW_HEIGHT * (deepest + 1)}px`;
    tell(focus);
    return below[0];
  }

  zoom(root);
})();

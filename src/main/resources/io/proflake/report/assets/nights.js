// The front page's map of series by night, on a plain canvas, so that the page need not load the
// chart library. The address holds its range as `nights.from` and `nights.to`.
'use strict';

(() => {
  const {data, known, element, link, button, colour, mix, swatch, percent} = Page;
  const {first_day: firstDay, days, lines} = data.nights;
  const FULL_COLOUR = 25;
  const AXIS = 20;
  // Two taps meant for one spot lie within so many pixels.
  const FINGER = 6;
  const DAY = 86400000;
  const RANGE = ['nights.from', 'nights.to'];
  const holder = document.getElementById('night-map');
  const detail = document.getElementById('night-detail');
  const canvas = element('canvas');
  const cursor = Object.assign(element('div', 'cursor'), {hidden: true});
  const rowHeight = lines.length > 20 ? 13 : 22;
  const date = day => new Date((firstDay + day) * DAY).toISOString().slice(0, 10);
  const nights = lines.map(line => new Map(line.days.map((day, index) => [day, line.percents[index]])));
  const ran = (row, day) => nights[row].has(day) || lines[row].failed.includes(day);
  const machines = new Set(lines.map(line => line.machine)).size;
  const label = line => (machines > 1 && !line.name.includes(line.machine) ? `${line.machine}: ${line.name}` : line.name);
  let view;
  let at = [0, days - 1];

  function range() {
    return RANGE.map((key, end) => {
      const day = Math.floor(Date.parse(Address.get(key)) / DAY) - firstDay;
      return known(day) ? Math.max(0, Math.min(days - 1, day)) : end * (days - 1);
    }).sort((a, b) => a - b);
  }

  function draw() {
    const [first, last] = range();
    const shown = day => first <= day && day <= last;
    const width = holder.clientWidth;
    const pen = canvas.getContext('2d');
    const longest = Math.max(...lines.map(line => label(line).length));
    const left = Math.min(6.6 * longest + 10, 0.36 * width);
    view = {first, last, left, step: (width - left) / (last - first + 1)};
    Object.assign(canvas, {width: width * devicePixelRatio, height: (rowHeight * lines.length + AXIS) * devicePixelRatio});
    Object.assign(canvas.style, {width: `${width}px`, height: `${rowHeight * lines.length + AXIS}px`});
    pen.scale(devicePixelRatio, devicePixelRatio);
    pen.font = `11px ${getComputedStyle(holder).fontFamily}`;
    pen.textBaseline = 'middle';

    const [plain, slower, faster, muted, ink] = ['neutral', 'slower', 'faster', 'muted', 'ink'].map(colour);
    const labels = Names.distinct(lines.map(label), Math.floor((left - 8) / 6.6));
    const x = day => Math.round(left + (day - view.first) * view.step);
    const gap = view.step >= 6 ? 1 : 0;
    lines.forEach((line, row) => {
      const top = AXIS + row * rowHeight;
      const cell = (day, from, height) => pen.fillRect(x(day), top + from, Math.max(1, x(day + 1) - x(day) - gap), height);
      pen.fillStyle = muted;
      pen.fillText(labels[row], 0, top + rowHeight / 2, left - 6);
      for (let dot = left; line.cut && dot < Math.min(width, x(line.days[0])); dot += 6) pen.fillRect(dot, top + rowHeight / 2 - 1, 1, 1);
      // Where nights share a pixel, the most extreme is drawn last, and shows.
      [...nights[row]].filter(([day]) => shown(day)).sort((a, b) => Math.abs(a[1]) - Math.abs(b[1])).forEach(([day, change]) => {
        pen.fillStyle = known(change) ? mix(plain, change > 0 ? slower : faster, Math.min(1, Math.abs(change) / FULL_COLOUR)) : muted;
        if (known(change)) cell(day, 0, rowHeight - 1);
        else cell(day, rowHeight / 2 - 1, 1);
      });
      pen.fillStyle = ink;
      if (row && line.machine !== lines[row - 1].machine) pen.fillRect(0, top - 1, width, 1);
      line.failed.filter(day => shown(day)).forEach(day => cell(day, rowHeight / 4, rowHeight / 2 - 1));
    });
    pen.fillStyle = muted;
    for (let day = view.first; x(day) + 72 < width; day += Math.ceil(110 / view.step)) {
      pen.fillRect(x(day), 3, 1, AXIS - 5);
      pen.fillText(date(day), x(day) + 4, AXIS / 2);
    }
    cursor.hidden = true;
  }

  const target = ([row, day]) => lines[row].page + (ran(row, day) ? `#run=${date(day)}&at=history` : '');

  function point(row, day) {
    at = [Math.max(0, Math.min(lines.length - 1, row)), Math.max(view.first, Math.min(view.last, day))];
    const change = nights[at[0]].get(at[1]);
    const words = [
      known(change) && `${percent(change)} against the runs before`,
      change === null && 'ran, with nothing to compare it with',
      lines[at[0]].failed.includes(at[1]) && 'a run was partial or gave no result',
    ].filter(Boolean).join('; ');
    detail.replaceChildren(link(lines[at[0]].name, target(at)), `, ${date(at[1])}: ${words || (lines[at[0]].cut && at[1] < lines[at[0]].days[0] ? 'left out of this map' : 'no run')}`);
    cursor.hidden = false;
    Object.assign(cursor.style, {
      left: `${view.left + (at[1] - view.first) * view.step}px`, width: `${view.step}px`, top: `${AXIS + at[0] * rowHeight}px`, height: `${rowHeight - 1}px`,
    });
  }

  const dayAt = x => Math.max(view.first, Math.min(view.last, view.first + Math.floor((x - view.left) / view.step)));
  const pointAt = (x, y) => point(Math.floor((y - AXIS) / rowHeight), x < view.left ? view.last : dayAt(x));
  const open = () => { location.href = document.body.dataset.root + target(at); };
  let tapped = null;
  canvas.addEventListener('pointermove', event => event.pointerType === 'mouse' && pointAt(event.offsetX, event.offsetY));
  DateRange.pointer(holder, {
    covers: (x, y) => y >= AXIS,
    zoom: (left, right) => Address.set({[RANGE[0]]: date(dayAt(left)), [RANGE[1]]: date(dayAt(right))}),
    // A finger cannot hover, so its first tap shows a cell. A second tap at that spot opens it.
    choose(x, y, byFinger) {
      const again = tapped && !cursor.hidden && Math.abs(x - tapped[0]) < FINGER && Math.abs(y - tapped[1]) < FINGER;
      const shown = String(at);
      if (!(byFinger && again)) pointAt(x, y);
      if (!byFinger || again || (tapped && shown === String(at))) open();
      tapped = [x, y];
    },
  });
  holder.addEventListener('focus', () => holder.matches(':focus-visible') && point(...at));
  holder.addEventListener('keydown', event => {
    const move = {ArrowLeft: [0, -1], ArrowRight: [0, 1], ArrowUp: [-1, 0], ArrowDown: [1, 0], PageUp: [0, -30], PageDown: [0, 30]}[event.key];
    if (event.key === 'Enter') open();
    if (!move) return;
    event.preventDefault();
    point(at[0] + move[0], at[1] + move[1]);
  });

  const latest = [365, 90, 30].filter(count => count < days)
    .map(count => button('more', `Last ${count}`, () => Address.set({[RANGE[0]]: date(days - count), [RANGE[1]]: date(days - 1)})));
  const key = (paint, text) => element('span', '', swatch(`var(--${paint})`), text);
  const [from, to, reset] = DateRange.inputs(RANGE, [date(0), date(days - 1)], 'All nights');
  holder.before(element('div', 'controls', from, to, ...latest, reset), element('div', 'controls',
    key('slower', `${FULL_COLOUR}% slower or more`), key('neutral', 'as before'), key('faster', 'faster'), key('ink', 'partial or no result'), element('span', '', 'blank: no run')));
  holder.append(canvas, cursor);
  Address.watch('nights', RANGE, draw);
})();

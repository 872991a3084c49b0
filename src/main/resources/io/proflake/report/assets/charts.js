// What the charts share. Names reach the page only as text nodes, or through a formatter function
// onto a canvas: never as HTML, nor as one of ECharts' template strings.
'use strict';

const Charts = (() => {
  const data = JSON.parse(document.getElementById('data').textContent);
  const {fontFamily} = getComputedStyle(document.body);
  const MUTED = '#5a6575';
  const REST = '#c5ccd6';
  // Okabe and Ito's palette, which suits the colour-blind.
  const COLOURS = ['#0072b2', '#e69f00', '#009e73', '#cc79a7', '#56b4e9', '#d55e00', '#f0e442'];
  const BLUES = ['#f1f6fb', '#9ccbea', '#2f8ac4', '#08306b'];

  function element(tag, className, ...children) {
    const made = Object.assign(document.createElement(tag), {className});
    made.append(...children);
    return made;
  }

  function number(value) {
    if (value === null || value === undefined) return '–';
    const size = Math.abs(value);
    if (size !== 0 && (size < 1e-4 || size >= 1e12)) return Number(value.toPrecision(3)).toExponential();
    return value.toLocaleString('en', size >= 1000 ? {maximumFractionDigits: 0} : {maximumSignificantDigits: 4});
  }

  const seconds = value => (value === null || value === undefined ? '–' : `${number(value)} s`);

  function bytes(value) {
    if (value === null) return '–';
    const unit = Math.min(6, Math.max(0, Math.floor(Math.log2(value) / 10)));
    return `${number(value / 1024 ** unit)} ${['B', 'KiB', 'MiB', 'GiB', 'TiB', 'PiB', 'EiB'][unit]}`;
  }

  function swatch(colour) {
    const made = element('span', 'swatch');
    made.style.background = colour;
    return made;
  }

  // A tooltip. Each row is a label, a value and perhaps a colour.
  function tip(title, rows, ...notes) {
    return element('div', 'tip', element('strong', '', shorten(title, 400)),
      ...rows.map(([label, value, colour]) => element('div', 'row',
        colour ? swatch(colour) : '', element('span', '', shorten(label, 56)), element('b', '', value))),
      ...notes.filter(Boolean).map(note => element('p', '', note)));
  }

  function axis(name, options) {
    return {
      name,
      nameLocation: 'middle',
      nameGap: 30,
      nameTextStyle: {color: MUTED},
      axisLine: {lineStyle: {color: REST}},
      axisTick: {alignWithLabel: true},
      splitLine: {lineStyle: {color: '#eceff3'}},
      ...options,
      axisLabel: {color: MUTED, fontFamily, hideOverlap: true, formatter: number, ...options.axisLabel},
    };
  }

  const valueAxis = (name, options) => axis(name, {type: 'value', nameGap: 54, ...options});

  // Categories are indexes, since ECharts would merge two that have the same label.
  const indexAxis = (name, labels, options = {}) => axis(name, {
    type: 'category',
    data: labels.map((label, index) => String(index)),
    ...options,
    axisLabel: {formatter: index => labels[index], ...options.axisLabel},
  });

  function draw(id, option) {
    const holder = document.getElementById(id);
    let chart = echarts.getInstanceByDom(holder);
    if (!chart) {
      chart = echarts.init(holder);
      new ResizeObserver(() => chart.resize()).observe(holder);
    }
    chart.setOption({
      animation: false,
      zlevel: 0, // ECharts 5.3.1 has no default, and warns on hovering a line without symbols
      textStyle: {fontFamily},
      ...option,
      grid: {left: 72, right: 24, top: 26, bottom: 48, ...option.grid},
      tooltip: {confine: true, transitionDuration: 0, borderColor: REST, ...option.tooltip},
    }, true);
    return chart;
  }

  // A legend of [name, colour] that wraps. `changed` hears which entries are shown.
  function legend(entries, changed) {
    const shown = entries.map(() => true);
    return element('div', 'legend', ...entries.map(([name, colour], index) => {
      const button = element('button', '', swatch(colour), shorten(name, 60));
      button.title = name;
      button.setAttribute('aria-pressed', true);
      button.addEventListener('click', () => {
        shown[index] = !shown[index];
        button.setAttribute('aria-pressed', shown[index]);
        changed(shown);
      });
      return button;
    }));
  }

  // Buttons above `target` to choose a view by its index. The first is chosen at once.
  function choice(target, labels, chosen) {
    const buttons = labels.map(label => element('button', '', label));
    const choose = index => {
      buttons.forEach((button, each) => button.setAttribute('aria-pressed', each === index));
      chosen(index);
    };
    buttons.forEach((button, index) => button.addEventListener('click', () => choose(index)));
    if (labels.length > 1) target.before(element('div', 'switch', ...buttons));
    choose(0);
  }

  return {
    data, MUTED, REST, COLOURS, BLUES,
    element, number, seconds, bytes, tip, axis, valueAxis, indexAxis, draw, legend, choice,
  };
})();

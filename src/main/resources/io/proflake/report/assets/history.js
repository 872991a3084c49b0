// A series' history: the whole run, one timer or one metric, and the same runs by timer. The address holds the
// `timer`, the range `from` and `to`, `log`, the picked `run` (a job or a date), and what to `hide`.
'use strict';

(() => {
  const {data, known, element, link, colour, number, seconds, command} = Page;
  const {COLOURS, tip, valueAxis, indexAxis, draw, legend} = Charts;
  const {total, usual_steps: usualSteps, runs, steps, timers, metrics, charted, stacked} = data.series;
  const URGENCY = ['open', 'unconfirmed', 'accepted', 'stale', 'fixed', 'improvement'];
  const MOST_DOTS = 150;
  // Room for the half of the last date that lies beyond its run.
  const RIGHT = 38;
  const RANGE = ['from', 'to', 'log'];
  const scaledTo = usualSteps ? ` for ${number(usualSteps)} steps` : '';
  const whole = {id: null, name: total, times: runs.map(run => run.time ?? null)};
  const byId = id => document.getElementById(id);

  const lines = [...metrics, ...timers];
  const isMetric = line => metrics.includes(line);
  const usual = whole.times.some(known) ? whole : metrics[0] ?? whole;
  const subject = () => lines.find(line => line.id === Address.get('timer')) ?? usual;
  // Of the metrics, only energy grows with the steps.
  const isScaled = line => !isMetric(line) || line.name === 'energy';
  const judged = (line, run) => (known(line.times[run]) ? line.times[run] * (isScaled(line) ? runs[run].factor ?? 1 : 1) : null);
  const amount = (line, value) => (isMetric(line) && known(value) ? `${number(value)} ${line.unit}`.trim() : seconds(value));
  const subjectOf = step => (step.timer === null ? 'the run' : Names.shorten(lines.find(timer => timer.id === step.timer)?.name ?? step.timer, 40));
  const toneOf = step => colour({open: 'bad', unconfirmed: 'doubt', fixed: 'good', improvement: 'good'}[step.state] ?? 'muted');

  // The places of the runs in the range. Either end may be a day or a minute.
  function inRange() {
    const [from, to] = [Address.get('from') ?? '', Address.get('to') ?? ''];
    return runs.flatMap((run, place) => (run.when.padEnd(from.length, '~') >= from && run.when.slice(0, to.length) <= to ? [place] : []));
  }

  function pickedPlace() {
    const wanted = Address.get('run');
    const place = runs.findIndex(run => run.job === wanted);
    return place >= 0 || !wanted ? place : runs.findIndex(run => run.when.startsWith(wanted));
  }

  function runAxis(shown) {
    const days = shown.map(run => runs[run].when.slice(0, 10));
    const oneDay = new Set(days).size === 1;
    return indexAxis(`Runs in order (${oneDay ? `${days[0]}, ` : ''}UTC)`, oneDay ? shown.map(run => runs[run].when.slice(11)) : days,
      {axisLabel: {padding: [0, 12]}});
  }

  // The axis spans at least a tenth of the level, so that a flat history looks flat. Logarithms are
  // plotted on a plain axis, whose ticks also suit a range of less than a power of ten.
  function timeAxis(name, times, line = whole) {
    const log = Boolean(Address.get('log'));
    const height = time => (!known(time) || (log && time <= 0) ? null : (log ? Math.log10(time) : time));
    const heights = times.map(height).filter(known);
    const [least, most] = [Math.min(...heights), Math.max(...heights)];
    const room = Math.max(0.08 * (most - least), ((log ? 0.04 : 0.1 * most) - (most - least)) / 2);
    const gap = most > least ? Math.min(log ? room : 0.9 * least, room) / (most - least) : 0;
    const notes = [isMetric(line) ? line.unit : 's', log && 'log scale'].filter(Boolean).join(', ');
    return [valueAxis(`${name}${isScaled(line) ? scaledTo : ''}${notes && ` (${notes})`}`, {
      scale: true,
      boundaryGap: [gap, gap],
      axisLabel: {formatter: y => number(log ? Number((10 ** y).toPrecision(3)) : y)},
    }), height];
  }

  // Upright lines for the changes and the picked run. The most pressing changes are labelled first,
  // and the others only where there is room; the tooltip tells of all.
  function uprights(shown, changes, labelled) {
    const width = byId('trend').clientWidth - 64 - RIGHT;
    const taken = [];
    const visible = changes.filter(step => shown.includes(step.at));
    const few = visible.length <= 4;
    const isOwn = step => step.timer === subject().id;
    const marks = visible
      .sort((a, b) => URGENCY.indexOf(a.state) - URGENCY.indexOf(b.state) || isOwn(b) - isOwn(a) || b.at - a.at)
      .map(step => {
        const x = width * (shown.indexOf(step.at) + 0.5) / shown.length;
        const other = step.timer === null ? `run ${step.change}` : (metrics.some(metric => metric.id === step.timer) ? subjectOf(step) : 'one timer');
        const size = isOwn(step) ? step.change : other;
        const place = [...(few ? [`${size}: ${step.label}`] : []), size].map(text => {
          const length = 8 * text.length + 8;
          const left = Math.max(-4, Math.min(width + 12 - length, x - length / 2));
          return {text, left, right: left + length};
        }).find(({left, right}) => labelled && taken.every(other => other.right < left || right < other.left));
        if (place) taken.push(place);
        const color = toneOf(step);
        return {
          xAxis: shown.indexOf(step.at),
          lineStyle: {color, type: step.state === 'open' ? 'solid' : 'dashed', width: 1.2, opacity: few || step.state === 'open' ? 1 : 0.5},
          label: {show: Boolean(place), color, fontWeight: 'bold', offset: place && [(place.left + place.right) / 2 - x, 0], formatter: () => place?.text ?? ''},
        };
      });
    if (shown.includes(pickedPlace())) {
      marks.push({xAxis: shown.indexOf(pickedPlace()), label: {show: false}, lineStyle: {color: colour('accent'), type: 'solid', width: 9, opacity: 0.2}});
    }
    return marks;
  }

  // Hundreds of dots are slow to draw. Then only a value between two gaps gets one, as it has no line.
  const dotted = values => (values.length <= MOST_DOTS ? values
    : values.map((value, index) => (known(values[index - 1]) || known(values[index + 1]) ? {value, symbol: 'none'} : value)));

  function levels(shown, changes, height) {
    return changes.flatMap(step => [[step.before, ...step.levels.slice(0, 2)], [step.after, ...step.levels.slice(2)]]
      .map(([time, first, last]) => [time > 0 ? height(time) : null, Math.max(first, shown[0]), Math.min(last, shown[shown.length - 1])])
      .filter(([y, first, last]) => known(y) && first < last)
      .map(([y, first, last]) => [
        {coord: [first - shown[0], y], label: {show: false}, lineStyle: {color: toneOf(step), type: 'solid', width: 2, opacity: 0.6}},
        {coord: [last - shown[0], y]}]));
  }

  // Shades the part of a chart in which runs are left out.
  function thinned(shown) {
    const last = shown.findLastIndex(run => runs[run].skipped);
    return last > 0 ? {silent: true, itemStyle: {color: colour('muted'), opacity: 0.1}, data: [[{xAxis: 0}, {xAxis: last - 1}]]} : undefined;
  }

  function runTip(place, rows) {
    const run = runs[place];
    if (run.outcome) return tip(`${run.when} UTC: ${run.outcome}`, [], run.job, run.why);
    const measured = usualSteps ? [[`Measured${run.steps ? `, ${number(run.steps)} steps` : ''}`, seconds(run.time)]] : [];
    return tip(`${run.when} UTC`, [[total + scaledTo, seconds(judged(whole, place))], ...measured, ...rows], run.job,
      ...(run.skipped ? [`Runs left out just before it: ${number(run.skipped)}`] : []),
      ...steps.filter(step => step.at === place).map(step => step.story));
  }

  const pick = place => Address.set({run: runs[place].job});
  const reader = (shown, rowsOf) => ({
    places: shown.map((run, index) => [index]),
    describe: index => runTip(shown[index], rowsOf(shown[index])),
    choose: index => pick(shown[index]),
  });

  // A click anywhere in a run's column picks it, and a drag zooms.
  function addPointer(chart) {
    const placeAt = x => inRange()[Math.max(0, Math.min(inRange().length - 1, chart.convertFromPixel({xAxisIndex: 0}, x)))];
    DateRange.pointer(chart.getDom(), {
      covers: (x, y) => inRange().length > 0 && chart.containPixel('grid', [x, y]),
      zoom(left, right) {
        const [first, last] = [left, right].map(placeAt);
        if (first < last) Address.set({from: runs[first].when, to: runs[last].when});
      },
      choose: x => pick(placeAt(x)),
    });
  }

  // A timer whose runs all lie outside the zoom would give an empty chart.
  function leaveEmptyZoom() {
    if (subject() !== whole && !inRange().some(run => known(subject().times[run]))) {
      Address.set({from: null, to: null, at: Address.get('at')}, {replace: true});
    }
  }

  function drawTrend() {
    const [line, shown] = [subject(), inRange()];
    const own = steps.filter(step => step.timer === line.id);
    const times = shown.map(run => judged(line, run));
    const [yAxis, height] = timeAxis(line === whole || isMetric(line) ? Names.shorten(line.name, 40) : 'Time', times, line);
    const failed = shown.filter(run => runs[run].outcome);
    const missing = times.filter(time => time === null).length - failed.length;
    const wanted = Address.get('timer');
    byId('history-title').textContent = line === whole ? total : Names.shorten(line.name, 200) + (isMetric(line) ? '' : `: ${line.measure}`);
    byId('history-note').textContent = [
      wanted && line === whole && `This series has no history of ${Names.shorten(wanted, 200)}, so the whole run is shown.`,
      shown.length < runs.length && `Zoomed to ${shown.length} of ${runs.length} runs.`,
      thinned(shown) && 'The shaded part has only some of its runs.',
      failed.length && 'A cross marks a run that is partial or gave no result.',
      missing && `A gap is a run that does not list this ${isMetric(line) ? 'metric' : 'time'} (${missing} here).`,
    ].filter(Boolean).join(' ');
    return draw('trend', {
      xAxis: runAxis(shown),
      grid: {right: RIGHT},
      yAxis: [yAxis, {type: 'value', show: false, min: 0, max: 1, axisPointer: {show: false}}],
      series: [{
        type: 'line',
        color: colour('accent'),
        lineStyle: {width: shown.length > MOST_DOTS ? 1 : 1.5},
        symbol: 'circle',
        symbolSize: shown.length > MOST_DOTS ? 3 : 6,
        showAllSymbol: true,
        data: dotted(times.map(height)),
        markArea: thinned(shown),
        markLine: {
          silent: true,
          symbol: 'none',
          precision: -1,
          data: [...uprights(shown, steps.filter(step => line === whole || step.timer === null || step.timer === line.id), true), ...levels(shown, own, height)],
        },
      }, {
        type: 'scatter',
        yAxisIndex: 1,
        color: colour('bad'),
        symbol: 'path://M1 0L5 4L9 0L10 1L6 5L10 9L9 10L5 6L1 10L0 9L4 5L0 1z',
        symbolSize: 11,
        data: shown.map(run => (runs[run].outcome ? 0.04 : null)),
      }],
    }, reader(shown, run => (line === whole ? [] : [[line.name, amount(line, judged(line, run))]])));
  }

  function drawValues() {
    const line = subject();
    byId('values').replaceChildren();
    if (line === whole) return;
    const figure = value => [number(value), value];
    const [heading, scaled] = isMetric(line) ? [`This metric${line.unit && ` (${line.unit})`}`, false] : ['This timer (s)', usualSteps];
    Tables.build(byId('values'), 'values',
      [['Run (UTC)', 'word'], ['Job', 'name'], [heading, 'figure'], ...(scaled ? [[`This timer${scaledTo} (s)`, 'figure']] : []), [`${total} (s)`, 'figure']],
      inRange().filter(run => !runs[run].outcome).reverse().map(run => [
        [runs[run].when], [link(runs[run].job, runs[run].page ?? `#${new URLSearchParams({run: runs[run].job, at: 'history'})}`)],
        figure(line.times[run]), ...(scaled ? [figure(judged(line, run))] : []), figure(runs[run].time)]));
  }

  function drawPicked() {
    const place = pickedPlace();
    const run = runs[place];
    if (!run) {
      byId('picked').replaceChildren(Address.get('run') ? element('p', 'notice', `This report does not have the run ${Address.get('run')}.`) : '');
      return;
    }
    const compare = (text, before, after) => (before && after
      ? link(text, `#${new URLSearchParams({before: before.job, after: after.job, at: 'compare'})}`) : '');
    const [earlier, later] = [runs.slice(0, place), runs.slice(place + 1)].map(part => part.filter(each => !each.outcome));
    const chosen = (side, among) => among.find(each => each.job === Address.get(side)) ?? among.at(-1);
    const line = subject();
    const times = [`${total} ${seconds(run.time)}.`, line !== whole && (known(line.times[place])
      ? `${Names.shorten(line.name, 80)}: ${amount(line, line.times[place])}${isMetric(line) ? '' : ` of ${line.measure}`}.` : `It does not list ${Names.shorten(line.name, 80)}.`)];
    const page = run.page ? link('Open its page', run.page) : element('span', '', 'It has no page here. See ',
      run.outcome === 'no result' ? command('problems') : command('top', run.job));
    byId('picked').replaceChildren(element('div', 'notice',
      element('strong', '', run.job), `, ${run.when} UTC: ${run.outcome ? `${run.outcome}. ${run.why}` : times.filter(Boolean).join(' ')}`,
      element('p', 'links', page, ...(run.outcome ? [] : [
        compare('Compare with the earlier run', earlier.at(-1), run),
        compare('Compare as before', run, chosen('after', later)), compare('Compare as after', chosen('before', earlier), run)]),
      ...steps.filter(step => step.at === place).map(step => link(`Change of ${subjectOf(step)}: ${step.change} ${step.label}`, `#at=${step.id}`)))));
  }

  function addControls() {
    const labels = Names.distinct(lines.map(line => line.name), 70);
    const select = element('select', '', ...(usual === whole ? [new Option('Whole run', '')] : []),
      ...lines.map((line, index) => new Option(labels[index] + (isMetric(line) ? ' (metric)' : ''), line.id)));
    select.addEventListener('change', () => Address.set({timer: select.value}));
    byId('history-controls').append(element('label', '', 'Show', select),
      ...DateRange.inputs(['from', 'to'], [runs[0].when, runs.at(-1).when], 'All runs'), Address.choice('log', [['', 'Linear'], ['1', 'Log']]));
    Address.watch('controls', ['timer'], () => { select.value = subject().id ?? ''; });
  }

  function addByTimer() {
    const bands = timers.slice(0, charted).map((timer, index) => (
      {...timer, colour: COLOURS[index], href: `#${new URLSearchParams({timer: timer.id, at: 'history'})}`}));
    const rest = runs.map((run, place) => {
      const left = bands.reduce((sum, band) => sum - band.times[place], run.time);
      // The page has seven digits of each time.
      return known(run.time) ? (left > 1e-6 * run.time ? left : 0) : null;
    });
    if (stacked) bands.push({id: '(the rest)', name: 'All else', colour: '#a3adba', times: rest});
    const [boxes, shows] = legend('hide', bands);
    byId('stack').after(boxes);
    let chart;
    Address.watch('stack', [...RANGE, 'run', 'hide'], () => {
      const [shown, visible] = [inRange(), bands.filter(shows)];
      // Heights on a log scale cannot be added, so there the timers are lines.
      const bars = stacked && !Address.get('log');
      const [yAxis, height] = timeAxis('Time', visible.flatMap(band => shown.map(run => judged(band, run))));
      const shape = bars
        ? {type: 'bar', stack: 'run', barCategoryGap: shown.length > MOST_DOTS ? '0%' : '18%', barMaxWidth: 70}
        : {type: 'line', symbol: 'circle', symbolSize: shown.length > 60 ? 2 : 5, showAllSymbol: true, lineStyle: {width: 1.2}};
      chart = draw('stack', {
        xAxis: runAxis(shown),
        yAxis: bars ? valueAxis(`Time${scaledTo} (s)`) : yAxis,
        grid: {top: 12, right: RIGHT},
        series: visible.map((band, index) => ({
          ...shape,
          color: band.colour,
          emphasis: {disabled: true},
          data: dotted(shown.map(run => height(judged(band, run)))),
          markArea: index === 0 ? thinned(shown) : undefined,
          markLine: index === 0 ? {silent: true, symbol: 'none', data: uprights(shown, steps, false)} : undefined,
        })),
      }, reader(shown, run => visible.map(band => [band.name, seconds(judged(band, run)), band.colour])));
    });
    addPointer(chart);
  }

  Address.watch('zoom', ['timer'], leaveEmptyZoom);
  addControls();
  Address.watch('trend', [...RANGE, 'timer', 'run'], drawTrend);
  addPointer(echarts.getInstanceByDom(byId('trend')));
  Address.watch('picked', ['run', 'timer', 'before', 'after'], drawPicked);
  Address.watch('values', ['from', 'to', 'timer'], drawValues);
  if (timers.length) addByTimer();
})();

// A history's run time with its steps, and the same runs stacked by timer.
'use strict';

(() => {
  const {data, COLOURS, REST, MUTED, seconds, tip, valueAxis, indexAxis, draw, legend} = Charts;
  const {runs, steps} = data.trend;
  const TONES = {open: '#b34700', unconfirmed: '#866000', fixed: '#00639c', improvement: '#00639c'};
  const oneDay = runs[0].when.slice(0, 10) === runs[runs.length - 1].when.slice(0, 10);
  const xAxis = indexAxis('Run (UTC)', runs.map(run => (oneDay ? run.when : run.when.slice(0, 10))),
    {axisLabel: {padding: [0, 12]}});

  const marks = labelled => ({
    silent: true,
    symbol: 'none',
    data: steps.map(step => {
      const color = TONES[step.state] ?? MUTED;
      return {
        xAxis: step.at,
        lineStyle: {color, type: step.state === 'open' ? 'solid' : 'dashed', width: 1.2},
        label: {
          show: labelled,
          color,
          fontWeight: 'bold',
          align: step.at > runs.length * 0.95 ? 'right' : 'center',
          formatter: () => (hasRoom(step) ? `${step.label} ${step.state}` : ''),
        },
      };
    }),
  });

  // Of steps too close for their labels, the later keeps its own. The tooltip tells of both.
  const hasRoom = step => !steps.some(other => other.at > step.at && other.at - step.at < runs.length / 8);

  function runTip(at, rows) {
    const run = runs[at];
    return tip(`${run.when} UTC`, [['Run time', seconds(run.time)], ...rows], run.job,
      steps.find(step => step.at === at)?.story,
      run.page ? '' : 'This job has no page. proflake top JOB prints its timers.');
  }

  // The whole column of a run is its link, so that nobody has to hit a dot.
  function link(chart) {
    const pageAt = ({offsetX, offsetY}) => chart.containPixel('grid', [offsetX, offsetY])
      && runs[chart.convertFromPixel({xAxisIndex: 0}, offsetX)]?.page;
    chart.getZr().on('mousemove', event => chart.getZr().setCursorStyle(pageAt(event) ? 'pointer' : 'default'));
    chart.getZr().on('click', event => {
      const page = pageAt(event);
      if (page) location.href = document.body.dataset.root + page;
    });
  }

  // The axis spans at least a tenth of the level, so that a flat history looks flat.
  const times = runs.map(run => run.time).filter(time => time !== null);
  const [least, most] = [Math.min(...times), Math.max(...times)];
  const margin = most > least ? Math.min(least, Math.max(0.08 * (most - least), (0.1 * most - (most - least)) / 2)) : 0;

  link(draw('trend', {
    xAxis,
    yAxis: valueAxis('Run time (s)', {scale: true, boundaryGap: margin ? [margin / (most - least), margin / (most - least)] : [0, 0]}),
    tooltip: {trigger: 'axis', formatter: ([point]) => runTip(point.dataIndex, [])},
    series: [{
      type: 'line',
      color: COLOURS[0],
      lineStyle: {width: 1.5},
      symbolSize: runs.length > 150 ? 4 : 6,
      showAllSymbol: true,
      data: runs.map(run => ({value: run.time, symbol: run.page ? 'circle' : 'emptyCircle'})),
      markLine: marks(true),
    }],
  }));

  if (!data.stack) return;
  const bands = data.stack.map((band, index) => ({
    name: band.timer ?? 'All other timers',
    colour: band.timer === null ? REST : COLOURS[index],
    times: band.times,
  }));
  const drawStack = shown => draw('stack', {
    xAxis,
    yAxis: valueAxis('Time (s)'),
    grid: {top: 12},
    tooltip: {
      trigger: 'axis',
      formatter: ([{dataIndex}]) => runTip(dataIndex, bands
        .filter((band, index) => shown[index] && band.times[dataIndex] !== null)
        .map(band => [band.name, seconds(band.times[dataIndex]), band.colour])
        .reverse()),
    },
    series: bands.map((band, index) => ({
      type: 'bar',
      stack: 'run',
      color: band.colour,
      barCategoryGap: runs.length > 150 ? '0%' : '18%',
      barMaxWidth: 70,
      emphasis: {disabled: true},
      data: shown[index] ? band.times : [],
      markLine: index === 0 ? marks(false) : undefined,
    })),
  });
  link(drawStack(bands.map(() => true)));
  document.getElementById('stack').after(legend(bands.map(band => [band.name, band.colour]), drawStack));
})();

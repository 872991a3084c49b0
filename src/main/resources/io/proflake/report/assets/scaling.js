// Each study's speed-up and efficiency against the ideal.
'use strict';

Charts.data.studies.forEach((study, index) => {
  const {COLOURS, MUTED, number, tip, axis, valueAxis, draw, legend, choice} = Charts;
  const scales = study[0].points.map(point => point.scale);
  const curves = study.map((curve, place) => ({
    name: curve.timer ?? 'Whole run',
    colour: place === 0 ? '#1c2430' : COLOURS[place - 1],
    symbol: ['circle', 'rect', 'triangle', 'diamond', 'emptyCircle'][place],
    points: curve.points,
  }));
  const pair = document.getElementById(`speedup-${index}`).parentElement;
  let shown = curves.map(() => true);
  let weak = false;

  // Both axes count doublings from the smallest scale, so the ideal is a straight line.
  const doublings = scale => Math.log2(scale / scales[0]);
  const xAxis = axis('Scale (threads, else ranks)', {
    type: 'value',
    axisLine: {onZero: false, lineStyle: {color: Charts.REST}},
    min: 0,
    max: doublings(scales[scales.length - 1]),
    interval: 1,
    axisLabel: {formatter: x => number(Math.round(scales[0] * 2 ** x))},
  });

  function chart(id, yAxis, height, ideal, value, print) {
    const lines = curves.filter((curve, place) => shown[place]);
    const at = (curve, scale) => {
      const point = curve.points.find(each => each.scale === scale);
      const found = point && value(point);
      return found > 0 ? found : null;
    };
    draw(`${id}-${index}`, {
      xAxis,
      yAxis,
      grid: {top: 14},
      tooltip: {
        trigger: 'axis',
        formatter: ([{dataIndex}]) => {
          const scale = scales[dataIndex];
          return tip(`Scale ${number(scale)}`, [['Ideal', print(ideal(scale))], ...lines
            .filter(curve => at(curve, scale) !== null)
            .map(curve => [curve.name, print(at(curve, scale)), curve.colour])]);
        },
      },
      series: [{
        type: 'line',
        color: MUTED,
        symbol: 'none',
        lineStyle: {type: 'dashed', width: 1.2},
        data: scales.map(scale => [doublings(scale), height(ideal(scale))]),
      }, ...lines.map(curve => ({
        type: 'line',
        color: curve.colour,
        symbol: curve.symbol,
        symbolSize: 7,
        connectNulls: true,
        cursor: 'default',
        z: curve === curves[0] ? 4 : 3,
        lineStyle: {width: curve === curves[0] ? 2.5 : 1.2},
        data: scales.map(scale => [doublings(scale), at(curve, scale) && height(at(curve, scale))]),
      }))],
    });
  }

  // In a weak study the ideal time is constant, and the efficiency is the first time over this one.
  function redraw() {
    const growth = scale => scale / scales[0];
    const powers = {minInterval: 1, axisLabel: {formatter: y => (y < 0 ? `1/${number(2 ** -y)}` : number(2 ** y))}};
    chart('speedup', valueAxis(weak ? 'Scaled speed-up (×)' : 'Speed-up (×)', powers), Math.log2, growth,
      point => point.speedup * (weak ? growth(point.scale) : 1), value => `${number(value)}×`);
    chart('efficiency', valueAxis('Efficiency (%)'), percent => percent, () => 100,
      point => 100 * (weak ? point.speedup : point.efficiency), value => `${value.toFixed(1)}%`);
  }

  choice(pair, ['Draw as strong', 'Draw as weak'], reading => {
    weak = reading === 1;
    redraw();
  });
  pair.after(legend(curves.map(curve => [curve.name, curve.colour]), entries => {
    shown = entries;
    redraw();
  }));
});

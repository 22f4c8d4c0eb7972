// Runs THREE.WebGPURenderer on Dawn, with stand-ins for the canvas and the animation loop.

import * as THREE from 'three/webgpu';
import { create, globals } from 'webgpu';

const define = (name, value) => Object.defineProperty(globalThis, name, { value, configurable: true });

async function openDevice(dawnOptions) {
  Object.assign(globalThis, globals);
  const gpu = create(['disable-dawn-features=timestamp_quantization', ...dawnOptions]);
  define('navigator', { gpu, userAgent: 'Node.js' });
  const adapter = await gpu.requestAdapter({ powerPreference: 'high-performance' });
  if (!adapter) throw new Error('no WebGPU adapter found');
  const requiredFeatures = ['timestamp-query', 'core-features-and-limits'].filter((f) => adapter.features.has(f));
  return { adapter, device: await adapter.requestDevice({ requiredFeatures }) };
}

function fakeCanvas(width, height) {
  let texture;
  const context = {
    configure({ device, format, usage }) {
      texture = device.createTexture({ size: [width, height], format, usage });
    },
    unconfigure() {},
    getCurrentTexture: () => texture,
  };
  return { width, height, style: {}, getContext: () => context };
}

/** Copies an 8-bit colour texture back as tightly packed RGB. */
async function readRgb(device, texture) {
  const { width, height } = texture;
  const bytesPerRow = Math.ceil((width * 4) / 256) * 256;
  const buffer = device.createBuffer({
    size: bytesPerRow * height,
    usage: GPUBufferUsage.COPY_DST | GPUBufferUsage.MAP_READ,
  });
  const encoder = device.createCommandEncoder();
  encoder.copyTextureToBuffer({ texture }, { buffer, bytesPerRow }, [width, height]);
  device.queue.submit([encoder.finish()]);
  await buffer.mapAsync(GPUMapMode.READ);
  const source = new Uint8Array(buffer.getMappedRange());
  const [red, blue] = texture.format.startsWith('bgra') ? [2, 0] : [0, 2];
  const rgb = new Uint8Array(width * height * 3);
  for (let y = 0, to = 0; y < height; y++) {
    for (let x = 0, from = y * bytesPerRow; x < width; x++, from += 4) {
      rgb[to++] = source[from + red];
      rgb[to++] = source[from + 1];
      rgb[to++] = source[from + blue];
    }
  }
  buffer.destroy();
  return rgb;
}

export async function openRenderer({ width, height, output, dawnOptions }) {
  const { adapter, device } = await openDevice(dawnOptions);

  // The renderer does its per-frame bookkeeping in an animation callback; beginFrame fires it.
  let onFrame;
  define('self', {
    requestAnimationFrame(callback) {
      onFrame = callback;
    },
    cancelAnimationFrame() {},
  });

  const canvas = fakeCanvas(width, height);
  const renderer = new THREE.WebGPURenderer({ canvas, device, alpha: false, antialias: false, trackTimestamp: true });
  const errors = [];
  renderer.onError = renderer.onDeviceLost = ({ message }) => errors.push(message);
  renderer.setSize(width, height, false);
  await renderer.init();

  const target = output === 'target'
    ? new THREE.RenderTarget(width, height, { colorSpace: THREE.SRGBColorSpace })
    : null;
  renderer.setRenderTarget(target);
  const colorTexture = () =>
    target ? renderer.backend.get(target.texture).texture : canvas.getContext().getCurrentTexture();

  return {
    adapter,
    device,
    renderer,
    errors,
    beginFrame: () => onFrame(performance.now()),
    readPixels: () => readRgb(device, colorTexture()),
  };
}

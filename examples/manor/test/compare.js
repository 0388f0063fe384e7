/**
 * Runs in the page, which must be paused. Draws a frame by each method, and gives the figures that it drew and the number of pixels in
 * which it differs from the frame with occlusion off.
 */
export async function compareMethods() {
  const [scene, choice] = ['scene', 'occlusion'].map((id) => document.getElementById(id))
  const pen = new OffscreenCanvas(scene.width, scene.height).getContext('2d', { willReadFrequently: true })
  const frames = {}
  for (choice.value of ['off', 'cells', 'depth', 'both']) {
    await playFrames(1)
    pen.drawImage(scene, 0, 0)
    const pixels = new Uint32Array(pen.getImageData(0, 0, scene.width, scene.height).data.buffer)
    frames[choice.value] = { pixels, figures: Number(document.getElementById('figures').textContent.replace(',', '')) }
  }
  const by = (read) => Object.fromEntries(Object.entries(frames).map(([method, frame]) => [method, read(frame)]))
  return {
    figures: by(({ figures }) => figures),
    different: by(({ pixels }) => pixels.filter((pixel, i) => pixel !== frames.off.pixels[i]).length),
    colors: new Set(frames.off.pixels).size,
  }
}

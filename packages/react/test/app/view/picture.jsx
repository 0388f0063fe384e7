import { Canvas } from '@react-three/fiber'

export const Picture = (props) => (
  <Canvas
    flat
    gl={{ antialias: false, preserveDrawingBuffer: true }}
    camera={{ fov: 60, position: [0, 0, 0], rotation: [0, 0, 0] }}
    style={{ width: 64, height: 48 }}
    {...props}
  />
)

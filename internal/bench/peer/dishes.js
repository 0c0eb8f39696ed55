// Instanced dishes and their shadows, culled and given levels of detail as Beamscope does.
import * as THREE from 'three';

const parts = ['Base', 'Yoke', 'Head'];
const radiusMetres = 1.8;
const sun = 'const vec3 sun = vec3(0.12, 0.47, -0.87);';

const lit = new THREE.ShaderMaterial({
  side: THREE.BackSide,
  vertexShader: `${sun}
    attribute vec3 albedo;
    attribute vec2 finish; // gloss, beam light
    varying vec3 colour;
    void main() {
      vec4 world = instanceMatrix * vec4(position, 1);
      vec3 n = mat3(instanceMatrix) * normal;
      float toSun = max(dot(n, sun), 0.);
      float shine = pow(max(dot(n, normalize(normalize(cameraPosition - world.xyz) + sun)), 0.), 16.);
      vec3 light = vec3(0.92, 0.9, 0.85) * toSun + vec3(0.16, 0.17, 0.19) + vec3(0, 0.05, 0.25) * finish.y;
      colour = sqrt(albedo * light + 0.4 * shine * finish.x * toSun);
      gl_Position = projectionMatrix * (viewMatrix * world);
    }`,
  fragmentShader: 'varying vec3 colour; void main() { gl_FragColor = vec4(colour, 1); }',
});

// Flattened models, with a stencil so that they darken a pixel once, cost less than a shadow map.
const shade = new THREE.ShaderMaterial({
  side: THREE.BackSide,
  transparent: true,
  depthWrite: false,
  polygonOffset: true,
  polygonOffsetFactor: -1,
  polygonOffsetUnits: -4,
  stencilWrite: true,
  stencilFunc: THREE.EqualStencilFunc,
  stencilZPass: THREE.IncrementStencilOp,
  vertexShader: `${sun}
    void main() {
      vec3 world = (instanceMatrix * vec4(position, 1)).xyz;
      gl_Position = projectionMatrix * (viewMatrix * vec4(world - sun * (world.y / sun.y) + vec3(0, 0.01, 0), 1));
    }`,
  fragmentShader: 'void main() { gl_FragColor = vec4(0, 0, 0, 0.6); }',
});

function geometryOf(mesh) {
  const attribute = (size, of) => new THREE.Float32BufferAttribute((mesh.Vertices ?? []).flatMap(of), size);
  return new THREE.BufferGeometry()
    .setIndex(mesh.Indices ?? [])
    .setAttribute('position', attribute(3, (v) => v.Position))
    .setAttribute('normal', attribute(3, (v) => v.Normal))
    .setAttribute('albedo', attribute(3, (v) => v.Albedo))
    .setAttribute('finish', attribute(2, (v) => [v.Gloss, v.BeamLight]));
}

export class Dishes {
  constructor(scene, job) {
    this.job = job;
    // By kind, level and part.
    const batches = (material) => job.Models.map((levels) => levels.map((model) => parts.map((part) => {
      const batch = new THREE.InstancedMesh(geometryOf(model[part]), material, job.Dishes.length);
      batch.instanceMatrix.setUsage(THREE.DynamicDrawUsage);
      batch.frustumCulled = false;
      scene.add(batch);
      return batch;
    })));
    this.solids = batches(lit);
    this.shadows = batches(shade);
    this.all = [this.solids, this.shadows].flat(3);
  }

  update(camera, focalPx) {
    const level = (pxPerMetre) => this.job.LeastPxPerMetre.findIndex((least) => pxPerMetre >= least);
    const frustum = new THREE.Frustum().setFromProjectionMatrix(camera.projectionMatrix.clone().multiply(camera.matrixWorldInverse));
    const ball = new THREE.Sphere(new THREE.Vector3(), radiusMetres);
    for (const batch of this.all) batch.count = 0;
    for (const dish of this.job.Dishes) {
      ball.center.fromArray(dish.Pivot);
      if (!frustum.intersectsSphere(ball)) continue;
      const pxPerMetre = focalPx / Math.max(-ball.center.applyMatrix4(camera.matrixWorldInverse).z, 0.03);
      place(this.solids[dish.Kind][level(pxPerMetre)], dish);
      if (pxPerMetre * radiusMetres > 10) place(this.shadows[dish.Kind][level(pxPerMetre / 3)], dish);
    }
    for (const batch of this.all) {
      batch.visible = batch.count > 0 && batch.geometry.index.count > 0;
      batch.instanceMatrix.clearUpdateRanges();
      batch.instanceMatrix.addUpdateRange(0, 16 * batch.count);
      batch.instanceMatrix.needsUpdate = true;
    }
  }
}

function place(batches, dish) {
  batches.forEach((batch, i) => batch.instanceMatrix.array.set(dish[parts[i]], 16 * batch.count++));
}

// How chunks and the sky are drawn. three.js has y up, so its z is the world's y, and runs south.

import * as THREE from "three";
import { CELLS, type Chunk, metersAcross, SAMPLES } from "./chunk.js";

/** Land has faded into the sky at this many meters. */
export const VIEW_DISTANCE = 90_000;

/** Pictures have every sample, and the mesh has every other. */
const QUADS = CELLS / 2;

const AIR = /* glsl */ `
const vec3 SUN = normalize(vec3(-0.80, 0.45, -0.10));

vec3 sky(vec3 way) {
    float up = max(way.y, 0.0), toSun = max(dot(way, SUN), 0.0);
    vec3 blue = mix(vec3(0.10, 0.26, 0.62), vec3(0.58, 0.70, 0.84), exp(-6.0 * up));
    return blue + vec3(1.0, 0.8, 0.5) * (0.2 * pow(toSun, 6.0) + 2.0 * pow(toSun, 900.0));
}`;

const GROUND_VERTEX = /* glsl */ `
uniform sampler2D surface;
uniform float skirt;
varying vec2 texel;
varying vec3 place;

void main() {
    texel = (position.xz * ${CELLS}.0 + 0.5) / ${SAMPLES}.0;
    float height = texture(surface, texel).r + position.y * skirt;
    vec4 local = vec4(position.x, height, position.z, 1.0);
    place = (modelMatrix * local).xyz;
    gl_Position = projectionMatrix * modelViewMatrix * local;
}`;

const GROUND_FRAGMENT = /* glsl */ `${AIR}
const float HAZE_METERS = 45000.0, AIR_HEIGHT = 7000.0;
uniform sampler2D albedo, normal, occlusion, water;
varying vec2 texel;
varying vec3 place;

void main() {
    vec3 ray = place - cameraPosition, way = normalize(ray);
    float wet = smoothstep(0.02, 0.2, texture(water, texel).r);
    vec3 slope = texture(normal, texel).xzy * vec3(2.0, 2.0, -2.0) - vec3(1.0, 1.0, -1.0);
    vec3 facing = normalize(mix(slope, vec3(0.0, 1.0, 0.0), wet));

    vec3 sunlight = vec3(1.55, 1.38, 1.12) * max(dot(facing, SUN), 0.0);
    vec3 skylight = vec3(0.26, 0.33, 0.46) * pow(texture(occlusion, texel).r, 2.0);
    vec3 color = texture(albedo, texel).rgb * (sunlight + skylight);

    float fresnel = 0.03 + 0.7 * pow(1.0 - abs(way.y), 5.0); // after Schlick
    color = mix(color, sky(reflect(way, facing)), wet * fresnel);

    float density = 1.0 / (1.0 + max(cameraPosition.y, 0.0) / AIR_HEIGHT);
    float clear = exp(-pow(density * length(ray) / HAZE_METERS, 1.3));
    clear *= 1.0 - smoothstep(0.6, 1.0, length(ray) / ${VIEW_DISTANCE}.0);
    gl_FragColor = vec4(mix(sky(way), color, clear), 1.0);
    #include <colorspace_fragment>
}`;

/**
 * The unit square that all chunks share. Its outer ring, at y = -1, hangs down as a skirt, which
 * hides the step to a neighbor of another level.
 */
function chunkGeometry(): THREE.BufferGeometry {
    const geometry = new THREE.PlaneGeometry(1, 1, QUADS + 2, QUADS + 2);
    const positions = geometry.getAttribute("position");
    for (let at = 0; at < positions.count; at++) {
        const [i, j] = [(at % (QUADS + 3)) - 1, Math.floor(at / (QUADS + 3)) - 1];
        const [x, z] = [THREE.MathUtils.clamp(i, 0, QUADS), THREE.MathUtils.clamp(j, 0, QUADS)];
        positions.setXYZ(at, x / QUADS, x === i && z === j ? 0 : -1, z / QUADS);
    }
    return geometry;
}

const geometry = chunkGeometry();

function pictureTexture({ data, channels }: Chunk["pictures"]["albedo"]): THREE.DataTexture {
    const format = channels === 1 ? THREE.RedFormat : THREE.RGBAFormat;
    const texture = new THREE.DataTexture(new Uint8Array(data.buffer), SAMPLES, SAMPLES, format);
    texture.magFilter = THREE.LinearFilter;
    texture.minFilter = THREE.LinearMipmapLinearFilter;
    texture.generateMipmaps = true;
    texture.anisotropy = 4;
    return texture;
}

export type ChunkMesh = THREE.Mesh<THREE.BufferGeometry, THREE.ShaderMaterial>;

/** Disposing of its material frees all that is its own. */
export function chunkMesh({ place, surface, pictures }: Chunk): ChunkMesh {
    const textures = {
        surface: new THREE.DataTexture(surface, SAMPLES, SAMPLES, THREE.RedFormat, THREE.FloatType),
        albedo: pictureTexture(pictures.albedo),
        normal: pictureTexture(pictures.normal),
        occlusion: pictureTexture(pictures.occlusion),
        water: pictureTexture(pictures.water),
    };
    textures.albedo.colorSpace = THREE.SRGBColorSpace;
    const across = metersAcross(place.level);
    const material = new THREE.ShaderMaterial({
        vertexShader: GROUND_VERTEX,
        fragmentShader: GROUND_FRAGMENT,
        uniforms: { skirt: { value: across / 16 } },
    });
    for (const [name, texture] of Object.entries(textures)) {
        texture.needsUpdate = true;
        material.uniforms[name] = { value: texture };
        material.addEventListener("dispose", () => texture.dispose());
    }
    const mesh = new THREE.Mesh(geometry, material);
    mesh.position.set(place.column * across, 0, place.row * across);
    mesh.scale.set(across, 1, across);
    mesh.frustumCulled = false; // three.js cannot know the heights
    return mesh;
}

/** It fills the screen, before anything else is drawn. */
export function skyMesh(): THREE.Mesh {
    const material = new THREE.ShaderMaterial({
        depthWrite: false,
        vertexShader: /* glsl */ `
            varying vec3 way;
            void main() {
                vec2 across = position.xy / vec2(projectionMatrix[0][0], projectionMatrix[1][1]);
                way = transpose(mat3(viewMatrix)) * vec3(across, -1.0);
                gl_Position = vec4(position.xy, 0.0, 1.0);
            }`,
        fragmentShader: /* glsl */ `${AIR}
            varying vec3 way;
            void main() {
                gl_FragColor = vec4(sky(normalize(way)), 1.0);
                #include <colorspace_fragment>
            }`,
    });
    const mesh = new THREE.Mesh(new THREE.PlaneGeometry(2, 2), material);
    mesh.frustumCulled = false;
    mesh.renderOrder = -1;
    return mesh;
}

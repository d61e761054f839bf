// Comes after a user's shader, and calls it.
#undef main

void main() {
    vec4 pyrofx_result = vec4(0.0);
#ifdef PYROFX_HAS_MAIN
    PYROFX_OUTPUT = pyrofx_result;
    pyrofx_main();
    pyrofx_result = PYROFX_OUTPUT;
#else
    mainImage(pyrofx_result, gl_FragCoord.xy);
#endif
    // Shadertoy ignores alpha, so its shaders leave anything there.
    PYROFX_OUTPUT = vec4(pyrofx_result.rgb, 1.0);
    if (pyrofx_share < 1.0) PYROFX_OUTPUT = clamp(PYROFX_OUTPUT, 0.0, 1.0) * pyrofx_share;
}

uniform vec4 ink; // premultiplied

out vec4 pixel;

void main() {
	pixel = ink;
}

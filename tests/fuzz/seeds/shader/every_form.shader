// A comment
textures/a/b
{
	surfaceparm water /* another */
	surfaceparm nonsolid
	{
		map $lightmap
	}
}
table wave { { 0, 1 } }
material "textures/a/c" { playerclip surfaceparm slick description "a } b" }

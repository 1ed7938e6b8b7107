/* GNU ld script, installed as lib/situ/libgfortran.so. A build tool that links with the C compiler asks situ where its
   libraries are, and then for -lgfortran. This gives it all that situ's objects need. */
GROUP(../libsitu.a ../libsitu_system.a)

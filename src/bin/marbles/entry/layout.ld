/* Lays the program out so that a small input touches few pages.
 *
 * On a fault, Linux maps the 64 KiB around it. So all that a small input needs comes first, within
 * one such stretch. Nothing is relocated, so the constants share the code's segment, and the only
 * writable memory is zeros. A pattern that matches nothing costs only speed, and `.ci/hot-code` reports it.
 */
ENTRY(_start)

PHDRS {
    program PT_LOAD FILEHDR PHDRS FLAGS(5);
    memory PT_LOAD FLAGS(6);
    stack PT_GNU_STACK FLAGS(6);
}

SECTIONS {
    . = 0x200000 + SIZEOF_HEADERS;
    /* GNU ld would put a note that is not named here in the wrong segment. */
    .note : { *(.note .note.gnu.build-id .note.gnu.property .note.ABI-tag) } :program
    .text.hot : {
        *(.text._start .text.mem* .text.*entry* .text.*program* .text.*streams*)
        *(.text.*feed* .text.*end_token* .text.*accept* .text.*begin* .text.*answer_nothing* .text.*answers*)
        *(.text.*session* .text.*lines* .text.*scan* .text.*fold*new* .text.*cpuid* .text.*xgetbv*)
        *(.text.*kernel3run* .text.*short_piles* .text.*neon*)
    } :program
    .rodata : {
        *(.got .got.plt .data.rel.ro .data.rel.ro.*)
        *(.rodata .rodata.cst* .rodata.str* .rodata..L*)
        *(.rodata.*ENTRIES* .rodata.*entry* .rodata.*program* .rodata.*query*)
        *(.rodata.*)
    } :program
    .text : { *(.text .text.*) } :program

    /* Nothing unwinds, and no constructor is run. */
    /DISCARD/ : { *(.eh_frame .eh_frame_hdr .gcc_except_table* .data.DW.ref.* .init_array*) }

    . = ALIGN(0x10000);
    .data : { *(.data .data.*) } :memory
    .bss : { *(.bss .bss.*) } :memory
}

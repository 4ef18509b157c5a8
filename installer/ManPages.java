import dev.diorama.editor.cli.Main;
import picocli.codegen.docgen.manpage.ManPageGenerator;

/**
 * Writes each command's manual page to a folder, as AsciiDoc. picocli's own program would miss the
 * subcommands, since {@link Main} adds them at run time.
 */
void main(String[] arguments) throws IOException {
  System.exit(
      ManPageGenerator.generateManPage(
          new File(arguments[0]), null, new boolean[0], true, Main.commandLine().getCommandSpec()));
}
